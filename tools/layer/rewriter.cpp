// Each route by which SPIR-V reaches a driver ends in `optimized`, which never fails: what hone
// refuses goes on as it came, with a line in the log.
#include "rewriter.h"

#include <fmt/format.h>

#include <chrono>
#include <filesystem>
#include <fstream>

#include "chain.h"

namespace hone::layer {
namespace {

using Bytes = std::span<const std::byte>;

std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// The same for a module in every run, so that a line of the log leads to its dump.
std::string name_of(Bytes module) { return fmt::format("{:016x}", std::hash<std::string_view>()(as_text(module))); }

void dump(const Settings& settings, Bytes input, std::string_view side, Bytes module) {
  if (settings.dump.empty()) return;
  std::error_code ignored;  // writing the file then fails
  std::filesystem::create_directories(settings.dump, ignored);
  const std::string path = fmt::format("{}/{}.{}.spv", settings.dump, name_of(input), side);
  std::ofstream file(path, std::ios::binary);
  file << as_text(module);
  file.close();
  if (!file) log(settings, fmt::format("{}: cannot write", path));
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
    log(settings_, fmt::format("{} {}: unchanged: {}", route, name_of(input), result.error()));
    return input;
  }
  dump(settings_, input, "after", result.bytes());
  if (settings_.verbose) {
    log(settings_, fmt::format("{} {}: optimized: {} bytes became {} in {} us", route, name_of(input), size,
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

void Rewriter::rewrite(VkGraphicsPipelineCreateInfo& info) {
  // A library with no shader state has no stages to read, whatever its pointer holds.
  constexpr VkGraphicsPipelineLibraryFlagsEXT shader_state =
      VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
      VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
  const auto* library = find_in_chain<VkGraphicsPipelineLibraryCreateInfoEXT>(
      info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
  if (info.stageCount == 0 || !info.pStages || (library && (library->flags & shader_state) == 0)) return;
  info.pStages = rewritten(info.pStages, info.stageCount);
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
#ifdef VK_EXT_descriptor_heap
    case VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT:
      return copy_as<VkShaderDescriptorSetAndBindingMappingInfoEXT>(link);
#endif
    default: return nullptr;
  }
}

// The links ahead of a chained module are copied, since one of them must point to its replacement.
void Rewriter::rewrite(VkPipelineShaderStageCreateInfo& stage) {
  const auto* module =
      find_in_chain<VkShaderModuleCreateInfo>(stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  if (stage.module != VK_NULL_HANDLE || !module) return;
  VkBaseOutStructure head{};
  VkBaseOutStructure* last = &head;
  for (const auto* link = static_cast<const VkBaseInStructure*>(stage.pNext); link->sType != module->sType;
       link = link->pNext) {
    last = last->pNext = copy_link(link);
    if (last) continue;
    const Bytes code(reinterpret_cast<const std::byte*>(module->pCode), module->codeSize);
    return log(settings_, fmt::format("module {}: unchanged: it is chained behind the unknown structure type {}",
                                      name_of(code), int(link->sType)));
  }
  VkShaderModuleCreateInfo& replacement = copy(module, 1).front();
  rewrite(replacement);
  last->pNext = reinterpret_cast<VkBaseOutStructure*>(&replacement);
  stage.pNext = head.pNext;
}

}  // namespace hone::layer
