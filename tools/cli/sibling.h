// What needs Vulkan or SPIRV-Tools lives in executables beside this one, so that `hone` itself loads
// no shared library.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace hone::cli {

// Where the file called `name` beside this executable would be.
std::string sibling_path(std::string_view name);

// Replaces this process with the sibling. `arguments[0]` is ignored, and a null follows the last.
[[noreturn]] void become_sibling(std::string_view name, std::span<char*> arguments);

struct SiblingResult {
  bool succeeded;
  std::string output;
};

// Runs the sibling with `input` as its standard input, and collects its standard output.
SiblingResult run_sibling(std::string_view name, std::span<const std::byte> input);

}  // namespace hone::cli
