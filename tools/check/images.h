// Device images that mirror regions of the block of memory. They stay in the general layout.
#pragma once

#include "device.h"

namespace hone::check {

struct Image {
  const ImagePlan* plan;
  const Region* region;
  VkImage handle;
  VkImageView view;
};

Image create_image(const Device& device, Objects& owner, const ImagePlan& plan, const Region& region,
                   VkImageUsageFlags usage);
VkSampler create_sampler(const Device& device, Objects& owner, const Binding& binding);

void record_upload(VkCommandBuffer commands, const Device& device, const Image& image);
void record_download(VkCommandBuffer commands, const Device& device, const Image& image);

}  // namespace hone::check
