// Creates images and samplers, and copies texels in and out.
#include "images.h"

#include <algorithm>
#include <cstring>
#include <format>

namespace hone::check {
namespace {

VkImageType type_of(const ImagePlan& plan) {
  if (plan.extent.depth > 1) return VK_IMAGE_TYPE_3D;
  return plan.extent.height > 1 ? VK_IMAGE_TYPE_2D : VK_IMAGE_TYPE_1D;
}

VkImageSubresourceRange whole(const ImagePlan& plan) {
  return {plan.aspect, 0, static_cast<uint32_t>(plan.level_offsets.size()), 0, plan.layers};
}

std::vector<VkBufferImageCopy> copies_of(const Image& image) {
  const ImagePlan& plan = *image.plan;
  std::vector<VkBufferImageCopy> copies;
  for (uint32_t level = 0; level < plan.level_offsets.size(); ++level) {
    const auto side = [&](uint32_t full) { return std::max(full >> level, 1U); };
    copies.push_back({.bufferOffset = image.region->offset + plan.level_offsets[level],
                      .imageSubresource = {plan.aspect, level, 0, plan.layers},
                      .imageExtent = {side(plan.extent.width), side(plan.extent.height), side(plan.extent.depth)}});
  }
  return copies;
}

}  // namespace

Image create_image(const Device& device, Objects& owner, const ImagePlan& plan, const Region& region,
                   VkImageUsageFlags usage) {
  const bool is_cube = plan.view_type == VK_IMAGE_VIEW_TYPE_CUBE || plan.view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .flags = is_cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                               .imageType = type_of(plan),
                               .format = plan.format,
                               .extent = plan.extent,
                               .mipLevels = whole(plan).levelCount,
                               .arrayLayers = plan.layers,
                               .samples = plan.samples,
                               .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  VkImageFormatProperties support;
  if (vkGetPhysicalDeviceImageFormatProperties(device.physical(), info.format, info.imageType, info.tiling, info.usage,
                                               info.flags, &support) != VK_SUCCESS ||
      (support.sampleCounts & plan.samples) == 0) {
    throw Unsupported(std::format("missing feature: the image format of {}", region.name));
  }
  VkImage image = owner.make(vkCreateImage, vkDestroyImage, info);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle(), image, &needs);
  require_success(vkBindImageMemory(device.handle(), image, device.allocate(owner, needs, 0), 0), "bind memory");
  VkImageView view = owner.make(vkCreateImageView, vkDestroyImageView,
                                {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                 .image = image,
                                 .viewType = plan.view_type,
                                 .format = plan.format,
                                 .subresourceRange = whole(plan)});
  return {&plan, &region, image, view};
}

VkSampler create_sampler(const Device& device, Objects& owner, const Binding& binding) {
  // A sampler on its own may meet integer images, which cannot be filtered.
  VkFormatProperties format{};
  if (!binding.regions.empty()) vkGetPhysicalDeviceFormatProperties(device.physical(), binding.image.format, &format);
  const bool filters = (format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
  const VkFilter filter = filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  return owner.make(vkCreateSampler, vkDestroySampler,
                    {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                     .magFilter = filter,
                     .minFilter = filter,
                     .mipmapMode = filters ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                     .compareEnable = binding.compares_depth ? VK_TRUE : VK_FALSE,
                     .compareOp = VK_COMPARE_OP_LESS,
                     .maxLod = VK_LOD_CLAMP_NONE});
}

void record_upload(VkCommandBuffer commands, const Device& device, const Image& image) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .image = image.handle,
                                     .subresourceRange = whole(*image.plan)};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &barrier);
  if (image.plan->samples == VK_SAMPLE_COUNT_1_BIT) {
    const auto copies = copies_of(image);
    vkCmdCopyBufferToImage(commands, device.buffer(), image.handle, VK_IMAGE_LAYOUT_GENERAL,
                           static_cast<uint32_t>(copies.size()), copies.data());
    return;
  }
  for (uint32_t layer = 0; layer < image.plan->layers; ++layer) {
    VkClearColorValue color;
    std::memcpy(&color, &device.memory()[image.region->offset + layer * sizeof color], sizeof color);
    const VkImageSubresourceRange range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, layer, 1};
    vkCmdClearColorImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, &color, 1, &range);
  }
}

void record_download(VkCommandBuffer commands, const Device& device, const Image& image) {
  const auto copies = copies_of(image);
  vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, device.buffer(),
                         static_cast<uint32_t>(copies.size()), copies.data());
}

}  // namespace hone::check
