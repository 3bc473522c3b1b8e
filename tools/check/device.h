// One Vulkan device with one queue, and the one buffer that holds every check's block of memory.
#pragma once

#include <memory>

#include "handles.h"
#include "plan.h"

namespace hone::check {

// No Vulkan device matches the user's choice.
struct NoDevice : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Where the buffer lies. The host can reach it in either place.
enum class Placement : uint8_t {
  Host,
  Device,
  Nowhere,  // pipelines can be compiled but not run, which is all that a driver without hardware offers
};

class Device {
 public:
  // `choice` is an index, or a part of a name. Empty chooses lavapipe.
  explicit Device(const std::string& choice, Placement placement = Placement::Host);

  VkDevice handle() const { return device_.get(); }
  VkPhysicalDevice physical() const { return physical_; }
  const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
  bool is_software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  uint32_t subgroup_size() const { return subgroup_size_; }
  VkBuffer buffer() const { return buffer_; }
  VkDeviceAddress address() const { return address_; }
  std::span<std::byte> memory() const { return memory_; }

  // Throws Unsupported unless the device has all of the module's capabilities.
  void require_capabilities(const Module& module) const;
  VkDeviceMemory allocate(Objects& owner, const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) const;
  // Records commands, submits them and waits for their end.
  void execute(const std::function<void(VkCommandBuffer)>& record) const;

 private:
  void create_device();
  void create_buffer(Placement placement);

  std::shared_ptr<VkInstance_T> instance_;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  std::vector<spv::Capability> capabilities_;
  uint32_t subgroup_size_ = 0;
  std::shared_ptr<VkDevice_T> device_;
  std::optional<Objects> objects_;
  VkQueue queue_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkBuffer buffer_ = VK_NULL_HANDLE;
  VkDeviceAddress address_ = 0;
  std::span<std::byte> memory_;
};

}  // namespace hone::check
