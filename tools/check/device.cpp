// Chooses a device and switches on all that it has.
#include "device.h"

#include <algorithm>
#include <cstdlib>
#include <format>

#include "capabilities.h"

namespace hone::check {
namespace {

VkInstance create_instance() {
  // On one thread lavapipe gives the same result at every run. Compiling costs more than running here, so LLVM need not
  // optimize, and its disk cache would only fill with shaders that no one runs again. The user's own settings win.
  setenv("LP_NUM_THREADS", "0", 0);
  setenv("GALLIVM_PERF", "nopt", 0);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "hone check", .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) {
    throw NoDevice("no Vulkan driver was found; install Mesa's lavapipe, or set VK_DRIVER_FILES");
  }
  return instance;
}

VkPhysicalDevice choose_device(VkInstance instance, const std::string& choice) {
  const bool is_index = !choice.empty() && choice.find_first_not_of("0123456789") == std::string::npos;
  const std::string wanted = choice.empty() || choice == "lavapipe" ? "llvmpipe" : choice;
  std::string listing;
  size_t index = 0;
  for (VkPhysicalDevice device : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    const std::string name = properties.deviceName;
    if (is_index ? choice == std::to_string(index) : name.contains(wanted)) {
      if (properties.apiVersion < VK_API_VERSION_1_3) throw NoDevice(std::format("{} lacks Vulkan 1.3", name));
      return device;
    }
    listing += std::format("\n  {}: {}", index++, name);
  }
  throw NoDevice(std::format("no Vulkan device matches '{}'; --device chooses among:{}",
                             choice.empty() ? "lavapipe" : choice, listing));
}

uint32_t choose_queue_family(VkPhysicalDevice device) {
  constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  const auto found = std::ranges::find_if(families, [](const auto& at) { return (at.queueFlags & needed) == needed; });
  if (found == families.end()) throw NoDevice("the device has no queue for both graphics and compute");
  return static_cast<uint32_t>(found - families.begin());
}

}  // namespace

Device::Device(const std::string& choice, Placement placement)
    : instance_(create_instance(), [](VkInstance instance) { vkDestroyInstance(instance, nullptr); }),
      physical_(choose_device(instance_.get(), choice)) {
  vkGetPhysicalDeviceProperties(physical_, &properties_);
  create_device();
  if (placement != Placement::Nowhere) create_buffer(placement);
}

void Device::create_device() {
  const Features features = query_features(physical_);
  capabilities_.assign_range(features.capabilities);
  subgroup_size_ = features.subgroup_size;
  const uint32_t family = choose_queue_family(physical_);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = features.chain,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(features.extensions.size()),
                                .ppEnabledExtensionNames = features.extensions.data()};
  VkDevice device = VK_NULL_HANDLE;
  require_success(vkCreateDevice(physical_, &info, nullptr, &device), "create a device");
  device_.reset(device, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); });
  objects_.emplace(device);
  vkGetDeviceQueue(device, family, 0, &queue_);

  VkCommandPool pool = objects_->make(vkCreateCommandPool, vkDestroyCommandPool,
                                      {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = family});
  const VkCommandBufferAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  require_success(vkAllocateCommandBuffers(device, &allocation, &commands_), "allocate a command buffer");
}

void Device::create_buffer(Placement placement) {
  buffer_ =
      objects_->make(vkCreateBuffer, vkDestroyBuffer,
                     {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                      .size = memory_limit + log_bytes,
                      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(handle(), buffer_, &needs);
  const VkMemoryPropertyFlags local = placement == Placement::Device ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : 0;
  VkDeviceMemory memory =
      allocate(*objects_, needs, local | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  require_success(vkBindBufferMemory(handle(), buffer_, memory, 0), "bind memory");
  void* mapped = nullptr;
  require_success(vkMapMemory(handle(), memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map memory");
  memory_ = {static_cast<std::byte*>(mapped), memory_limit + log_bytes};
  const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer_};
  address_ = vkGetBufferDeviceAddress(handle(), &info);
}

void Device::require_capabilities(const Module& module) const {
  for (const spv::Capability capability : module.capabilities()) {
    if (std::ranges::binary_search(capabilities_, capability)) continue;
    throw Unsupported(std::format("missing feature: {}", spv::CapabilityToString(capability)));
  }
}

VkDeviceMemory Device::allocate(Objects& owner, const VkMemoryRequirements& needs,
                                VkMemoryPropertyFlags properties) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & properties) != properties)
      continue;
    return owner.make(vkAllocateMemory, vkFreeMemory,
                      {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                       .pNext = &flags,
                       .allocationSize = needs.size,
                       .memoryTypeIndex = type});
  }
  throw DriverFailure("offered no suitable memory");
}

void Device::execute(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  require_success(vkBeginCommandBuffer(commands_, &begin), "record commands");
  record(commands_);
  require_success(vkEndCommandBuffer(commands_), "record commands");
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  require_success(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "submit commands");
  require_success(vkQueueWaitIdle(queue_), "finish its work");
}

}  // namespace hone::check
