// What the user and the application have asked of the layer.
#pragma once

#include <vulkan/vulkan_core.h>

#include <hone/hone.hpp>
#include <string>
#include <string_view>

namespace hone::layer {

struct Settings {
  OptimizeOptions library;
  bool verbose = false;
  std::string log;   // empty for standard error
  std::string dump;  // empty for none
};

Settings read_settings(const VkInstanceCreateInfo& instance);

// Writes one line, whole, whichever other threads and processes share the log.
void log(const Settings& settings, std::string_view text);

}  // namespace hone::layer
