// Calling Vulkan's C API: failures become exceptions, and objects are destroyed with their owner.
#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <utility>

#include "module.h"

namespace hone::check {

// The device cannot be trusted with more work. The text follows "the driver".
struct DriverFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require_success(VkResult result, const char* action) {
  if (result < 0)
    throw DriverFailure("failed to " + std::string(action) + " (VkResult " + std::to_string(result) + ")");
}

template <typename Item, typename Function, typename... Arguments>
std::vector<Item> enumerate(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

// Owns objects of one device, and destroys them newest first.
class Objects {
 public:
  explicit Objects(VkDevice device) : device_(device) {}
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects() {
    for (; !destructors_.empty(); destructors_.pop_back()) destructors_.back()();
  }

  template <typename Handle>
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  template <typename Handle>
  Handle adopt(Handle handle, Destroy<Handle> destroy) {
    destructors_.emplace_back([=, device = device_] { destroy(device, handle, nullptr); });
    return handle;
  }

  template <typename Info, typename Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*), Destroy<Handle> destroy,
              const std::type_identity_t<Info>& info) {
    Handle handle{};
    require_success(create(device_, &info, nullptr, &handle), "create an object");
    return adopt(handle, destroy);
  }

 private:
  VkDevice device_;
  std::vector<std::function<void()>> destructors_;
};

}  // namespace hone::check
