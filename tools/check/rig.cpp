// Binds a plan's regions as descriptors, and records the commands of a run.
#include "rig.h"

#include <algorithm>
#include <format>

namespace hone::check {
namespace {

constexpr uint32_t most_descriptors = 4096;
constexpr uint32_t highest_binding = 65535;

void require_limits(const Plan& plan, const VkPhysicalDeviceLimits& limits) {
  const auto require = [](uint64_t needed, uint32_t limit, std::string_view what) {
    if (needed > limit)
      throw Unsupported(std::format("past a limit: {} is {}, and {} is the most", what, needed, limit));
  };
  uint64_t descriptors = 0;
  for (const auto& [slot, binding] : plan.bindings) {
    require(slot.set, limits.maxBoundDescriptorSets - 1, "a descriptor set's number");
    require(slot.binding, highest_binding, "a binding's number");
    descriptors += binding.count;
    if (binding.type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) continue;
    require(plan.regions[binding.regions[0]].size, limits.maxUniformBufferRange, "a uniform buffer's size");
  }
  require(descriptors, most_descriptors, "the number of descriptors");
  if (plan.push_constants)
    require(plan.regions[*plan.push_constants].size, limits.maxPushConstantsSize, "the push constants' size");
  for (const auto& attribute : plan.attributes)
    require(attribute.location, limits.maxVertexInputAttributes - 1, "an attribute's location");
  for (const Attachment& attachment : plan.attachments)
    require(attachment.location, limits.maxColorAttachments - 1, "an output's location");
}

void record_barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
}

void record_timestamp(VkCommandBuffer commands, VkQueryPool pool, uint32_t query) {
  if (pool != VK_NULL_HANDLE) vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, query);
}

void record_dispatch(VkCommandBuffer commands, const Inputs& inputs, Order order) {
  const auto [x, y, z] = inputs.workgroups;
  if (order == Order::Forward) return vkCmdDispatch(commands, x, y, z);
  for (uint32_t group = x * y * z; group-- > 0;)
    vkCmdDispatchBase(commands, group % x, group / x % y, group / x / y, 1, 1, 1);
}

}  // namespace

Rig::Rig(const Device& device, const Plan& plan) : device_(device), plan_(plan), objects_(device.handle()) {
  require_limits(plan, device.limits());
  create_descriptor_sets();
  if (device.memory().empty()) return;
  for (const auto& [slot, binding] : plan.bindings) {
    for (uint32_t element = 0; element < binding.count; ++element) write_descriptor(slot, binding, element);
  }
  for (const Attachment& attachment : plan.attachments) {
    view_of(attachment.image, attachment.region,
            attachment.image.aspect == VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                                                 : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  }
}

void Rig::create_descriptor_sets() {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> by_set;
  std::vector<VkDescriptorPoolSize> sizes;
  for (const auto& [slot, binding] : plan_.bindings) {
    by_set.resize(slot.set + 1);
    by_set.back().push_back({slot.binding, binding.type, binding.count, plan_.stages, nullptr});
    sizes.push_back({binding.type, binding.count});
  }
  std::vector<VkDescriptorSetLayout> layouts;
  layouts.reserve(by_set.size());
  for (const auto& bindings : by_set) {
    layouts.push_back(objects_.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                     .bindingCount = static_cast<uint32_t>(bindings.size()),
                                     .pBindings = bindings.data()}));
  }
  const auto set_count = static_cast<uint32_t>(layouts.size());
  const VkPushConstantRange range{plan_.stages, 0,
                                  plan_.push_constants ? plan_.regions[*plan_.push_constants].size : 0};
  layout_ = objects_.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = set_count,
                           .pSetLayouts = layouts.data(),
                           .pushConstantRangeCount = plan_.push_constants ? 1U : 0U,
                           .pPushConstantRanges = &range});
  if (layouts.empty() || device_.memory().empty()) return;

  VkDescriptorPool pool = objects_.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                         .maxSets = set_count,
                                         .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                         .pPoolSizes = sizes.data()});
  const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = pool,
                                               .descriptorSetCount = set_count,
                                               .pSetLayouts = layouts.data()};
  sets_.resize(set_count);
  require_success(vkAllocateDescriptorSets(device_.handle(), &allocation, sets_.data()), "allocate descriptors");
}

VkImageView Rig::view_of(const ImagePlan& plan, size_t region, VkImageUsageFlags usage) {
  if (!images_.contains(region)) images_[region] = create_image(device_, objects_, plan, plan_.regions[region], usage);
  return images_[region].view;
}

void Rig::write_descriptor(Slot slot, const Binding& binding, uint32_t element) {
  const size_t region = binding.regions.empty() ? 0 : binding.regions[element % binding.regions.size()];
  VkDescriptorBufferInfo buffer{device_.buffer(), memory_limit, log_bytes};
  if (!binding.regions.empty()) buffer = {device_.buffer(), plan_.regions[region].offset, plan_.regions[region].size};
  VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkBufferView texels = VK_NULL_HANDLE;
  switch (binding.type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER: image.sampler = create_sampler(device_, objects_, binding); break;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
      image.sampler = create_sampler(device_, objects_, binding);
      [[fallthrough]];
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
      image.imageView = view_of(binding.image, region, VK_IMAGE_USAGE_SAMPLED_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
      image.imageView = view_of(binding.image, region, VK_IMAGE_USAGE_STORAGE_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
      texels = objects_.make(vkCreateBufferView, vkDestroyBufferView,
                             {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                              .buffer = buffer.buffer,
                              .format = binding.image.format,
                              .offset = buffer.offset,
                              .range = buffer.range});
      break;
    default: break;
  }
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = sets_[slot.set],
                                   .dstBinding = slot.binding,
                                   .dstArrayElement = element,
                                   .descriptorCount = 1,
                                   .descriptorType = binding.type,
                                   .pImageInfo = &image,
                                   .pBufferInfo = &buffer,
                                   .pTexelBufferView = &texels};
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

void Rig::record_draw(VkCommandBuffer commands, const Inputs& inputs, Order order) const {
  const VkRenderingAttachmentInfo unused{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  std::vector<VkRenderingAttachmentInfo> colors;
  VkRenderingAttachmentInfo depth = unused;
  VkRenderingAttachmentInfo stencil = unused;
  for (const Attachment& attachment : plan_.attachments) {
    VkImageView view = images_.at(attachment.region).view;
    if (attachment.image.aspect == VK_IMAGE_ASPECT_COLOR_BIT) {
      colors.resize(attachment.location + 1, unused);
      colors.back().imageView = view;
    } else {
      (attachment.image.aspect == VK_IMAGE_ASPECT_DEPTH_BIT ? depth : stencil).imageView = view;
    }
  }
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = {{0, 0}, {picture_size, picture_size}},
                                  .layerCount = 1,
                                  .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
                                  .pColorAttachments = colors.data(),
                                  .pDepthAttachment = &depth,
                                  .pStencilAttachment = &stencil};
  vkCmdBeginRendering(commands, &rendering);
  if (plan_.vertex_buffer) {
    VkBuffer buffer = device_.buffer();
    const VkDeviceSize offset = plan_.regions[*plan_.vertex_buffer].offset;
    vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
  }
  if ((plan_.stages & VK_SHADER_STAGE_MESH_BIT_EXT) != 0) {
    const PFN_vkVoidFunction draw = vkGetDeviceProcAddr(device_.handle(), "vkCmdDrawMeshTasksEXT");
    reinterpret_cast<PFN_vkCmdDrawMeshTasksEXT>(draw)(commands, mesh_workgroups, 1, 1);
  } else {
    const uint32_t step = order == Order::Forward ? plan_.vertex_count : plan_.primitive.vertices;
    for (uint32_t end = plan_.vertex_count; end > 0; end -= step)
      vkCmdDraw(commands, step, 1, end - step, inputs.instance);
  }
  vkCmdEndRendering(commands);
}

std::span<uint32_t> Rig::log() const {
  return {reinterpret_cast<uint32_t*>(&device_.memory()[memory_limit]), log_bytes / sizeof(uint32_t)};
}

Bytes Rig::run(VkPipeline pipeline, const Inputs& inputs, Order order, VkQueryPool timestamps) const {
  std::ranges::copy(inputs.memory, device_.memory().begin());
  device_.execute([&](VkCommandBuffer commands) {
    for (const auto& [region, image] : images_) record_upload(commands, device_, image);
    record_barrier(commands);
    const bool is_compute = plan_.stages == VK_SHADER_STAGE_COMPUTE_BIT;
    const VkPipelineBindPoint point = is_compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands, point, pipeline);
    if (!sets_.empty())
      vkCmdBindDescriptorSets(commands, point, layout_, 0, static_cast<uint32_t>(sets_.size()), sets_.data(), 0,
                              nullptr);
    if (plan_.push_constants) {
      const Region& region = plan_.regions[*plan_.push_constants];
      vkCmdPushConstants(commands, layout_, plan_.stages, 0, region.size, &inputs.memory[region.offset]);
    }
    record_timestamp(commands, timestamps, 0);
    is_compute ? record_dispatch(commands, inputs, order) : record_draw(commands, inputs, order);
    record_timestamp(commands, timestamps, 1);
    record_barrier(commands);
    for (const auto& [region, image] : images_) {
      if (image.region->writable) record_download(commands, device_, image);
    }
    record_barrier(commands);
  });
  return {device_.memory().begin(), device_.memory().begin() + plan_.size};
}

}  // namespace hone::check
