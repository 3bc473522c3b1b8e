// glslang and SPIRV-Tools, called in process: starting glslang costs fifty times a compilation.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hone::random {

using Words = std::vector<uint32_t>;

// A tool turned its input down.
struct Rejected : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class DebugInfo : uint8_t { none, lines, full };

Words compile(const std::string& source, uint32_t vulkan_minor, DebugInfo debug_info = DebugInfo::none);
void validate(const Words& module, uint32_t vulkan_minor);

std::string disassemble(const Words& module);

// `passes` are spirv-opt's flags, between spaces.
Words run_spirv_opt(const Words& module, uint32_t vulkan_minor, std::string_view passes);

}  // namespace hone::random
