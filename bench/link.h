#pragma once

#include <hone/hone.hpp>
#include <string>
#include <vector>

namespace hone::bench {

struct Linking {
  std::vector<std::string> folders;  // NAME.vert.spv, NAME.frag.spv and so on are one pipeline
  unsigned rounds = 3;
};

// Prints the table. False if no pipeline links.
bool measure_linking(const Linking& linking, const OptimizeOptions& options);

}  // namespace hone::bench
