// Loads the layer as the Vulkan loader would, above a driver that records the code that reaches it.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <vulkan/vk_layer.h>

#include <fstream>
#include <hone/hone.hpp>
#include <map>
#include <thread>
#include <vector>

namespace {

using Code = std::vector<uint32_t>;
using Codes = std::vector<Code>;
using Stage = VkPipelineShaderStageCreateInfo;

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

template <class Function>
PFN_vkVoidFunction erased(Function function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

#define DRIVER(command, ...) \
  { #command, erased < PFN_##command>(__VA_ARGS__) }

// A handle starts with the address of its dispatch table.
void* dispatchable = &dispatchable;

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
               if (!info->pNext) receive(info->pStages, info->stageCount);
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
  return {result.words().begin(), result.words().end()};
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
  EXPECT_NE(testing::internal::GetCapturedStderr().find(": unchanged: "), std::string::npos);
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
  create_compute_pipeline(&before);
  EXPECT_EQ(received, Codes{output});
  EXPECT_EQ(received_links, (std::vector{before.sType, module.sType, after.sType}));
  EXPECT_EQ(before.pNext, &module);
}

TEST_F(Layer, AModuleBehindAnUnknownStructureGoesOnUnchanged) {
  const VkBaseInStructure unknown{VkStructureType(1999999000), reinterpret_cast<VkBaseInStructure*>(&module)};
  testing::internal::CaptureStderr();
  create_compute_pipeline(&unknown);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("1999999000"), std::string::npos);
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
  const VkGraphicsPipelineCreateInfo info{.pNext = &library, .stageCount = 1, .pStages = reinterpret_cast<Stage*>(8)};
  EXPECT_EQ(CALL(vkCreateGraphicsPipelines)(device, nullptr, 1, &info, nullptr, nullptr), VK_PIPELINE_COMPILE_REQUIRED);
}

TEST_F(Layer, ADeferredOperationCanReadItsCodeLater) {
  const Stage stage{.pNext = &module};
  const VkRayTracingPipelineCreateInfoKHR info{.stageCount = 1, .pStages = &stage};
  auto* const operation = reinterpret_cast<VkDeferredOperationKHR>(8);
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
  const VkLayerSettingEXT settings[] = {
      {"VK_LAYER_HONE_optimizer", "strip_debug", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
      {"VK_LAYER_other", "no_inline", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on}};
  const VkLayerSettingsCreateInfoEXT info{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, nullptr, 2, settings};
  start(&info);
  create_compute_pipeline(&module);
  EXPECT_EQ(received, Codes{optimized(input, HONE_STRIP_DEBUG)});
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
