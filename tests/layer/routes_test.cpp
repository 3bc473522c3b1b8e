// Loads the layer as the Vulkan loader would, above a driver that records the code that reaches it.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <vulkan/vk_layer.h>

#include <fstream>
#include <hone/hone.hpp>
#include <map>
#include <thread>
#include <utility>
#include <vector>

namespace {

using Code = std::vector<uint32_t>;
using Codes = std::vector<Code>;
using Stage = VkPipelineShaderStageCreateInfo;

constexpr const char* layer_name = "VK_LAYER_HONE_optimizer";
constexpr uint32_t driver_extensions = 7;
const Stage* const unreadable_stages = reinterpret_cast<Stage*>(8);
auto* const operation = reinterpret_cast<VkDeferredOperationKHR>(8);

thread_local Codes received;
thread_local std::vector<VkStructureType> received_links;
const VkRayTracingPipelineCreateInfoKHR* deferred_info = nullptr;

void receive(const void* code, size_t size) {
  received.emplace_back(static_cast<const uint32_t*>(code), static_cast<const uint32_t*>(code) + size / 4);
}

void receive(const Stage* stages, uint32_t count) {
  for (const Stage& stage : std::span(stages, count)) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(stage.pNext); link; link = link->pNext) {
      received_links.push_back(link->sType);
      const auto* module = reinterpret_cast<const VkShaderModuleCreateInfo*>(link);
      if (link->sType == VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO) receive(module->pCode, module->codeSize);
    }
  }
}

void receive_pipeline(const void* info) {
  const VkStructureType type = static_cast<const VkBaseInStructure*>(info)->sType;
  const auto stages = [](const auto* pipeline) { receive(pipeline->pStages, pipeline->stageCount); };
  if (type == VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO)
    return receive(&static_cast<const VkComputePipelineCreateInfo*>(info)->stage, 1);
  if (type == VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO)
    return stages(static_cast<const VkGraphicsPipelineCreateInfo*>(info));
  stages(static_cast<const VkRayTracingPipelineCreateInfoKHR*>(info));
}

template <class Function>
PFN_vkVoidFunction erased(Function function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

#define DRIVER(command, ...) {#command, erased<PFN_##command>(__VA_ARGS__)}

// A handle starts with the address of its dispatch table.
void* dispatchable = static_cast<void*>(&dispatchable);

PFN_vkVoidFunction driver_address(std::string_view name) {
  const auto create = [](auto... arguments) {
    auto* handle = std::get<sizeof...(arguments) - 1>(std::tuple(arguments...));
    *handle = reinterpret_cast<std::decay_t<decltype(*handle)>>(&dispatchable);
    return VK_SUCCESS;
  };
  static const std::map<std::string_view, PFN_vkVoidFunction> commands = {
      DRIVER(vkCreateInstance, create),
      DRIVER(vkCreateDevice, create),
      DRIVER(vkDestroyInstance, [](auto, auto) {}),
      DRIVER(vkDestroyDevice, [](auto, auto) {}),
      DRIVER(vkDestroyDeferredOperationKHR, [](auto, auto, auto) {}),
      DRIVER(vkDeviceWaitIdle, [](auto) { return VK_SUCCESS; }),
      DRIVER(vkGetShaderModuleCreateInfoIdentifierEXT,
             [](auto, auto info, auto) { receive(info->pCode, info->codeSize); }),
      DRIVER(vkEnumerateDeviceExtensionProperties,
             [](auto, auto, auto count, auto) {
               *count = driver_extensions;
               return VK_SUCCESS;
             }),
      DRIVER(vkGetPipelineKeyKHR,
             [](auto, auto info, auto) {
               if (info) receive_pipeline(info->pNext);
               return VK_SUCCESS;
             }),
      DRIVER(vkGetPipelineIndirectMemoryRequirementsNV, [](auto, auto info, auto) { receive(&info->stage, 1); }),
      DRIVER(vkCreateShaderModule,
             [](auto, auto info, auto, auto) {
               receive(info->pCode, info->codeSize);
               return VK_SUCCESS;
             }),
      DRIVER(vkCreateShadersEXT,
             [](auto, auto count, auto infos, auto, auto) {
               for (const auto& info : std::span(infos, count)) receive(info.pCode, info.codeSize);
               return VK_SUCCESS;
             }),
      DRIVER(vkCreateComputePipelines,
             [](auto, auto, auto count, auto infos, auto, auto) {
               for (const auto& info : std::span(infos, count)) receive(&info.stage, 1);
               return VK_SUCCESS;
             }),
      DRIVER(vkCreateGraphicsPipelines,
             [](auto, auto, auto, auto info, auto, auto) {
               if (info->pStages != unreadable_stages) receive(info->pStages, info->stageCount);
               return VK_PIPELINE_COMPILE_REQUIRED;
             }),
      DRIVER(vkCreateRayTracingPipelinesKHR,
             [](auto, auto, auto, auto, auto info, auto, auto) {
               deferred_info = info;
               return VK_OPERATION_DEFERRED_KHR;
             }),
  };
  const auto found = commands.find(name);
  return found != commands.end() ? found->second : nullptr;
}

Code optimized(const Code& code, uint32_t flags = 0) {
  const hone::OptimizeResult result = hone::optimize(code, {.flags = flags});
  return {std::from_range, result.words()};
}

VkShaderModuleCreateInfo module_of(const Code& code) {
  return {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = 4 * code.size(), .pCode = code.data()};
}

#define CALL(command) reinterpret_cast<PFN_##command>(layer.pfnGetDeviceProcAddr(device, #command))
#define CALL_ON_INSTANCE(command) reinterpret_cast<PFN_##command>(layer.pfnGetInstanceProcAddr(instance, #command))

struct Layer : testing::Test {
  VkNegotiateLayerInterface layer{.loaderLayerInterfaceVersion = 2};
  VkInstance instance = nullptr;
  VkDevice device = nullptr;
  Code input, output;
  VkShaderModuleCreateInfo module{};

  void SetUp() override {
    std::ifstream file(HONE_MODULE, std::ios::binary);
    for (uint32_t word = 0; file.read(reinterpret_cast<char*>(&word), 4);) input.push_back(word);
    output = optimized(input);
    ASSERT_FALSE(output.empty());
    ASSERT_NE(output, input);
    module = module_of(input);
    received.clear();
    received_links.clear();

    void* negotiate = dlsym(dlopen(HONE_LAYER, RTLD_NOW), "vkNegotiateLoaderLayerInterfaceVersion");
    ASSERT_NE(negotiate, nullptr);
    ASSERT_EQ(reinterpret_cast<PFN_vkNegotiateLoaderLayerInterfaceVersion>(negotiate)(&layer), VK_SUCCESS);
    start(nullptr);
  }

  void TearDown() override {
    if (!device) return;
    CALL(vkDestroyDevice)(device, nullptr);
    CALL_ON_INSTANCE(vkDestroyInstance)(instance, nullptr);
  }

  void start(const void* chain) {
    const auto address = [](auto, const char* name) { return driver_address(name); };
    VkLayerInstanceLink instance_link{nullptr, address};
    VkLayerInstanceCreateInfo instance_links{
        VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, chain, VK_LAYER_LINK_INFO, {&instance_link}};
    const VkInstanceCreateInfo instance_info{.pNext = &instance_links};
    ASSERT_EQ(CALL_ON_INSTANCE(vkCreateInstance)(&instance_info, nullptr, &instance), VK_SUCCESS);

    VkLayerDeviceLink device_link{nullptr, address, address};
    VkLayerDeviceCreateInfo device_links{
        VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, nullptr, VK_LAYER_LINK_INFO, {&device_link}};
    const VkDeviceCreateInfo device_info{.pNext = &device_links};
    ASSERT_EQ(CALL_ON_INSTANCE(vkCreateDevice)(VkPhysicalDevice(instance), &device_info, nullptr, &device), VK_SUCCESS);
  }

  void create_compute_pipeline(const void* chain) {
    const VkComputePipelineCreateInfo info{.stage = {.pNext = chain}};
    CALL(vkCreateComputePipelines)(device, nullptr, 1, &info, nullptr, nullptr);
  }
};

TEST_F(Layer, AModuleAndItsIdentifierComeFromTheSameCode) {
  CALL(vkCreateShaderModule)(device, &module, nullptr, nullptr);
  CALL(vkGetShaderModuleCreateInfoIdentifierEXT)(device, &module, nullptr);
  EXPECT_EQ(received, (Codes{output, output}));
  EXPECT_EQ(module.pCode, input.data());
}

TEST_F(Layer, WhatHoneRefusesGoesOnUnchanged) {
  input.push_back(1 << 16 | 0xFFFF);
  module = module_of(input);
  testing::internal::CaptureStderr();
  CALL(vkCreateShaderModule)(device, &module, nullptr, nullptr);
  EXPECT_TRUE(testing::internal::GetCapturedStderr().contains(": unchanged: "));
  EXPECT_EQ(received, Codes{input});
}

TEST_F(Layer, ShaderObjectsAreOptimizedUnlessBinary) {
  const VkShaderCreateInfoEXT infos[] = {
      {.codeType = VK_SHADER_CODE_TYPE_BINARY_EXT, .codeSize = module.codeSize, .pCode = module.pCode},
      {.codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT, .codeSize = module.codeSize, .pCode = module.pCode}};
  CALL(vkCreateShadersEXT)(device, 2, infos, nullptr, nullptr);
  EXPECT_EQ(received, (Codes{input, output}));
}

TEST_F(Layer, AChainedModuleKeepsItsNeighbours) {
  const VkDebugUtilsObjectNameInfoEXT after{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT};
  module.pNext = &after;
  const VkPipelineRobustnessCreateInfoEXT before{VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT, &module};
  const VkValidationFeaturesEXT first{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, &before};
  create_compute_pipeline(&first);
  EXPECT_EQ(received, Codes{output});
  EXPECT_EQ(received_links, (std::vector{first.sType, before.sType, module.sType, after.sType}));
  EXPECT_EQ(before.pNext, &module);
}

TEST_F(Layer, AModuleBehindAnUnknownStructureGoesOnUnchanged) {
  const VkBaseInStructure unknown{VkStructureType(1999999000), reinterpret_cast<VkBaseInStructure*>(&module)};
  testing::internal::CaptureStderr();
  create_compute_pipeline(&unknown);
  EXPECT_TRUE(testing::internal::GetCapturedStderr().contains("1999999000"));
  EXPECT_EQ(received, Codes{input});
}

TEST_F(Layer, EachGraphicsStageIsOptimizedAndTheResultComesBack) {
  const Stage stages[] = {{.pNext = &module}, {}, {.pNext = &module}};
  const VkGraphicsPipelineCreateInfo info{.stageCount = 3, .pStages = stages};
  EXPECT_EQ(CALL(vkCreateGraphicsPipelines)(device, nullptr, 1, &info, nullptr, nullptr), VK_PIPELINE_COMPILE_REQUIRED);
  EXPECT_EQ(received, (Codes{output, output}));
}

TEST_F(Layer, TheStagesOfALibraryWithoutShadersAreNotRead) {
  const VkGraphicsPipelineLibraryCreateInfoEXT library{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
                                                       nullptr,
                                                       VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT};
  const VkGraphicsPipelineCreateInfo info{.pNext = &library, .stageCount = 1, .pStages = unreadable_stages};
  EXPECT_EQ(CALL(vkCreateGraphicsPipelines)(device, nullptr, 1, &info, nullptr, nullptr), VK_PIPELINE_COMPILE_REQUIRED);
}

TEST_F(Layer, QueriesAboutAPipelineSeeItsOptimizedCode) {
  const Stage stage{.pNext = &module};
  VkComputePipelineCreateInfo compute{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage};
  VkGraphicsPipelineCreateInfo graphics{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, .stageCount = 1, .pStages = &stage};
  VkRayTracingPipelineCreateInfoKHR rays{
      .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR, .stageCount = 1, .pStages = &stage};
  for (void* pipeline : std::initializer_list<void*>{&compute, &graphics, &rays}) {
    const VkPipelineCreateInfoKHR info{.pNext = pipeline};
    CALL(vkGetPipelineKeyKHR)(device, &info, nullptr);
  }
  CALL(vkGetPipelineIndirectMemoryRequirementsNV)(device, &compute, nullptr);
  EXPECT_EQ(CALL(vkGetPipelineKeyKHR)(device, nullptr, nullptr), VK_SUCCESS);
  EXPECT_EQ(received, Codes(4, output));
}

TEST_F(Layer, TheModulesOfAPipelineFromBinariesAreLeftAlone) {
  const Stage stage{.pNext = &module};
  for (const uint32_t count : {1, 0}) {
    const VkPipelineBinaryInfoKHR binaries{VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR, nullptr, count};
    const VkComputePipelineCreateInfo compute{.pNext = &binaries, .stage = stage};
    const VkGraphicsPipelineCreateInfo graphics{.pNext = &binaries, .stageCount = 1, .pStages = &stage};
    const VkRayTracingPipelineCreateInfoKHR rays{.pNext = &binaries, .stageCount = 1, .pStages = &stage};
    CALL(vkCreateComputePipelines)(device, nullptr, 1, &compute, nullptr, nullptr);
    CALL(vkCreateGraphicsPipelines)(device, nullptr, 1, &graphics, nullptr, nullptr);
    CALL(vkCreateRayTracingPipelinesKHR)(device, operation, nullptr, 1, &rays, nullptr, nullptr);
    receive(deferred_info->pStages, deferred_info->stageCount);
    EXPECT_EQ(std::exchange(received, {}), Codes(3, count > 0 ? input : output));
  }
}

TEST_F(Layer, APipelineStillMatchesItsFirstShaderGroup) {
  const Stage stage{.pNext = &module};
  const VkGraphicsShaderGroupCreateInfoNV group{.stageCount = 1, .pStages = &stage};
  const VkGraphicsPipelineShaderGroupsCreateInfoNV groups{
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_SHADER_GROUPS_CREATE_INFO_NV, nullptr, 1, &group};
  const VkGraphicsPipelineCreateInfo info{.pNext = &groups, .stageCount = 1, .pStages = &stage};
  testing::internal::CaptureStderr();
  CALL(vkCreateGraphicsPipelines)(device, nullptr, 1, &info, nullptr, nullptr);
  EXPECT_TRUE(testing::internal::GetCapturedStderr().contains("shader group"));
  EXPECT_EQ(received, Codes{input});
}

TEST_F(Layer, ADeferredOperationCanReadItsCodeLater) {
  const Stage stage{.pNext = &module};
  const VkRayTracingPipelineCreateInfoKHR info{.stageCount = 1, .pStages = &stage};
  CALL(vkCreateRayTracingPipelinesKHR)(device, operation, nullptr, 1, &info, nullptr, nullptr);
  create_compute_pipeline(&module);  // would reuse any memory that was freed
  receive(deferred_info->pStages, deferred_info->stageCount);
  CALL(vkDestroyDeferredOperationKHR)(device, operation, nullptr);
  EXPECT_EQ(received, (Codes{output, output}));
}

TEST_F(Layer, OtherCommandsAreTheDriversAndAbsentOnesStayAbsent) {
  EXPECT_EQ(erased(CALL(vkDeviceWaitIdle)), driver_address("vkDeviceWaitIdle"));
  EXPECT_EQ(CALL(vkCreateRayTracingPipelinesNV), nullptr);
}

TEST_F(Layer, TheApplicationCanChooseSettings) {
  TearDown();
  const VkBool32 on = VK_TRUE;
  const VkLayerSettingEXT settings[] = {{layer_name, "strip_debug", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
                                        {"VK_LAYER_other", "no_inline", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on}};
  const VkLayerSettingsCreateInfoEXT info{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, nullptr, 2, settings};
  start(&info);
  create_compute_pipeline(&module);
  EXPECT_EQ(received, Codes{optimized(input, HONE_STRIP_DEBUG)});
}

TEST_F(Layer, ASettingOfTheWrongTypeIsNamedAndIgnored) {
  TearDown();
  const VkBool32 on = VK_TRUE;
  const VkLayerSettingEXT setting{layer_name, "passes", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on};
  const VkLayerSettingsCreateInfoEXT info{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, nullptr, 1, &setting};
  testing::internal::CaptureStderr();
  start(&info);
  EXPECT_TRUE(testing::internal::GetCapturedStderr().contains("'passes'"));
  create_compute_pipeline(&module);
  EXPECT_EQ(received, Codes{output});
}

TEST_F(Layer, ItEnumeratesItselfAlone) {
  uint32_t count = 0;
  VkLayerProperties own{};
  const auto layers = CALL_ON_INSTANCE(vkEnumerateInstanceLayerProperties);
  EXPECT_EQ(layers(&count, &own), VK_INCOMPLETE);
  EXPECT_EQ(layers(&count, nullptr), VK_SUCCESS);
  ASSERT_EQ(count, 1);
  EXPECT_EQ(layers(&count, &own), VK_SUCCESS);
  EXPECT_STREQ(own.layerName, layer_name);

  VkExtensionProperties extension{};
  const auto extensions = CALL_ON_INSTANCE(vkEnumerateInstanceExtensionProperties);
  EXPECT_EQ(extensions(layer_name, &count, &extension), VK_SUCCESS);
  EXPECT_STREQ(extension.extensionName, VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
  EXPECT_EQ(extensions(nullptr, &count, nullptr), VK_ERROR_LAYER_NOT_PRESENT);
  EXPECT_EQ(extensions("VK_LAYER_other", &count, nullptr), VK_ERROR_LAYER_NOT_PRESENT);
}

TEST_F(Layer, ItAddsNoDeviceExtensionAndHidesNone) {
  const auto count_of = [&](const char* name) {
    uint32_t count = UINT32_MAX;
    CALL_ON_INSTANCE(vkEnumerateDeviceExtensionProperties)(VkPhysicalDevice(instance), name, &count, nullptr);
    return count;
  };
  EXPECT_EQ(count_of(layer_name), 0);
  EXPECT_EQ(count_of(nullptr), driver_extensions);
}

TEST_F(Layer, ThreadsShareADevice) {
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 4; ++round) create_compute_pipeline(&module);
      EXPECT_EQ(received, Codes(4, output));
    });
  }
}

}  // namespace
