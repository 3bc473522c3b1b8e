// The source text that a compiler left in a module. No file that a module names is ever opened.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace hone::report {

struct Source {
  std::string file;
  std::string text;
};

// From OpSource and from the debug instructions' DebugSource. The module may have either byte order.
std::vector<Source> embedded_sources(std::span<const std::byte> module);

}  // namespace hone::report
