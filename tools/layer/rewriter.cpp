// Each route by which SPIR-V reaches a driver ends in `optimized`, which never fails: what hone
// refuses goes on as it came, with a line in the log.
#include "rewriter.h"

#include <chrono>
#include <filesystem>
#include <format>
#include <fstream>

#include "chain.h"

namespace hone::layer {
namespace {

using Bytes = std::span<const std::byte>;

std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// The same for a module in every run, so that a line of the log leads to its dump.
std::string name_of(Bytes module) { return std::format("{:016x}", std::hash<std::string_view>()(as_text(module))); }

void dump(const Settings& settings, Bytes input, std::string_view side, Bytes module) {
  if (settings.dump.empty()) return;
  std::error_code ignored;  // writing the file then fails
  std::filesystem::create_directories(settings.dump, ignored);
  const std::string path = std::format("{}/{}.{}.spv", settings.dump, name_of(input), side);
  std::ofstream file(path, std::ios::binary);
  file << as_text(module);
  file.close();
  if (!file) log(settings, std::format("{}: cannot write", path));
}

// Null if the stage has a handle or an identifier in its place.
const VkShaderModuleCreateInfo* chained_module(const VkPipelineShaderStageCreateInfo& stage) {
  if (stage.module != VK_NULL_HANDLE) return nullptr;
  return find_in_chain<VkShaderModuleCreateInfo>(stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
}

void log_unchanged(const Settings& settings, const VkPipelineShaderStageCreateInfo& stage, std::string_view cause) {
  const VkShaderModuleCreateInfo* module = chained_module(stage);
  if (!module) return;
  const Bytes code(reinterpret_cast<const std::byte*>(module->pCode), module->codeSize);
  log(settings, std::format("module {}: unchanged: {}", name_of(code), cause));
}

// A pipeline made from binaries ignores its modules, so their code need not be there.
bool has_binaries(const void* chain) {
  const auto* binaries = find_in_chain<VkPipelineBinaryInfoKHR>(chain, VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR);
  return binaries && binaries->binaryCount > 0;
}

}  // namespace

Bytes Rewriter::optimized(const void* code, size_t size, std::string_view route) {
  using Clock = std::chrono::steady_clock;
  const Bytes input(static_cast<const std::byte*>(code), size);
  dump(settings_, input, "before", input);
  const Clock::time_point start = Clock::now();
  const OptimizeResult& result = results_.emplace_back(optimize(input, settings_.library));
  const auto time = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start);
  if (!result) {
    log(settings_, std::format("{} {}: unchanged: {}", route, name_of(input), result.error()));
    return input;
  }
  dump(settings_, input, "after", result.bytes());
  if (settings_.verbose) {
    log(settings_, std::format("{} {}: optimized: {} bytes became {} in {} us", route, name_of(input), size,
                               result.bytes().size(), time.count()));
  }
  return result.bytes();
}

void Rewriter::rewrite(VkShaderModuleCreateInfo& info) {
  const Bytes code = optimized(info.pCode, info.codeSize, "module");
  info.pCode = reinterpret_cast<const uint32_t*>(code.data());
  info.codeSize = code.size();
}

void Rewriter::rewrite(VkShaderCreateInfoEXT& info) {
  if (info.codeType != VK_SHADER_CODE_TYPE_SPIRV_EXT) return;
  const Bytes code = optimized(info.pCode, info.codeSize, "shader object");
  info.pCode = code.data();
  info.codeSize = code.size();
}

template <class Info>
void Rewriter::rewrite_stages(Info& info) {
  if (info.stageCount > 0 && !has_binaries(info.pNext)) info.pStages = rewritten(info.pStages, info.stageCount);
}

void Rewriter::rewrite(VkRayTracingPipelineCreateInfoKHR& info) { rewrite_stages(info); }
void Rewriter::rewrite(VkRayTracingPipelineCreateInfoNV& info) { rewrite_stages(info); }

void Rewriter::rewrite(VkComputePipelineCreateInfo& info) {
  if (!has_binaries(info.pNext)) rewrite(info.stage);
}

void Rewriter::rewrite(VkGraphicsPipelineCreateInfo& info) {
  // A library with no shader state has no stages to read, whatever its pointer holds.
  constexpr VkGraphicsPipelineLibraryFlagsEXT shader_state =
      VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
      VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
  const auto* library = find_in_chain<VkGraphicsPipelineLibraryCreateInfoEXT>(
      info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
  if (!info.pStages || (library && (library->flags & shader_state) == 0) || has_binaries(info.pNext)) return;

  // The first group must match the pipeline's own stages, and lies in a chain that the layer cannot copy.
  const auto* groups = find_in_chain<VkGraphicsPipelineShaderGroupsCreateInfoNV>(
      info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_SHADER_GROUPS_CREATE_INFO_NV);
  if (!groups || groups->groupCount == 0) return rewrite_stages(info);
  for (const VkGraphicsShaderGroupCreateInfoNV& group : std::span(groups->pGroups, groups->groupCount)) {
    for (const VkPipelineShaderStageCreateInfo& stage : std::span(group.pStages, group.stageCount))
      log_unchanged(settings_, stage, "it is chained into a shader group");
  }
}

template <class Info>
void Rewriter::rewrite_next(VkPipelineCreateInfoKHR& info) {
  Info& pipeline = copy(static_cast<const Info*>(info.pNext), 1).front();
  rewrite(pipeline);
  info.pNext = &pipeline;
}

void Rewriter::rewrite(VkPipelineCreateInfoKHR& info) {
  switch (static_cast<const VkBaseInStructure*>(info.pNext)->sType) {
    case VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO: return rewrite_next<VkComputePipelineCreateInfo>(info);
    case VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO: return rewrite_next<VkGraphicsPipelineCreateInfo>(info);
    case VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR:
      return rewrite_next<VkRayTracingPipelineCreateInfoKHR>(info);
    default: return;
  }
}

template <class Structure>
VkBaseOutStructure* Rewriter::copy_as(const VkBaseInStructure* link) {
  return reinterpret_cast<VkBaseOutStructure*>(copy(reinterpret_cast<const Structure*>(link), 1).data());
}

// Null for a structure whose size the layer does not know.
VkBaseOutStructure* Rewriter::copy_link(const VkBaseInStructure* link) {
  switch (link->sType) {
    case VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT: return copy_as<VkDebugUtilsObjectNameInfoEXT>(link);
    case VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT: return copy_as<VkPipelineRobustnessCreateInfoEXT>(link);
    case VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT:
      return copy_as<VkPipelineShaderStageModuleIdentifierCreateInfoEXT>(link);
    case VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO:
      return copy_as<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(link);
    case VK_STRUCTURE_TYPE_SHADER_MODULE_VALIDATION_CACHE_CREATE_INFO_EXT:
      return copy_as<VkShaderModuleValidationCacheCreateInfoEXT>(link);
    case VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT: return copy_as<VkValidationFeaturesEXT>(link);
#ifdef VK_EXT_descriptor_heap
    case VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT:
      return copy_as<VkShaderDescriptorSetAndBindingMappingInfoEXT>(link);
#endif
    default: return nullptr;
  }
}

// The links ahead of a chained module are copied, since one of them must point to its replacement.
void Rewriter::rewrite(VkPipelineShaderStageCreateInfo& stage) {
  const VkShaderModuleCreateInfo* module = chained_module(stage);
  if (!module) return;
  VkBaseOutStructure head{};
  VkBaseOutStructure* last = &head;
  for (const auto* link = static_cast<const VkBaseInStructure*>(stage.pNext); link->sType != module->sType;
       link = link->pNext) {
    last = last->pNext = copy_link(link);
    if (last) continue;
    return log_unchanged(settings_, stage,
                         std::format("it is chained behind the unknown structure type {}", int(link->sType)));
  }
  VkShaderModuleCreateInfo& replacement = copy(module, 1).front();
  rewrite(replacement);
  last->pNext = reinterpret_cast<VkBaseOutStructure*>(&replacement);
  stage.pNext = head.pNext;
}

}  // namespace hone::layer
