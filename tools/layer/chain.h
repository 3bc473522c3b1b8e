// Vulkan's chains of structures.
#pragma once

#include <vulkan/vulkan_core.h>

namespace hone::layer {

// The first structure of `type` in the chain that starts at `link`, or null.
template <class Structure>
const Structure* find_in_chain(const void* link, VkStructureType type) {
  const auto* base = static_cast<const VkBaseInStructure*>(link);
  while (base && base->sType != type) base = base->pNext;
  return reinterpret_cast<const Structure*>(base);
}

}  // namespace hone::layer
