#pragma once

#include <hone/hone.hpp>
#include <string>
#include <vector>

namespace hone::bench {

struct Scaling {
  std::vector<std::string> families;  // all of them, if empty
  size_t smallest = 1'000;            // in instructions
  size_t largest = 1'000'000;
  unsigned rounds = 3;
  double give_up_seconds = 5;  // a family stops growing after a run this slow
  bool peer = false;           // measure SPIRV-Tools in place of hone
  std::string save_folder;
};

// Prints each family's cost at sizes ten times apart. False if the optimizer fails on some module.
bool measure_scaling(const Scaling& scaling, const OptimizeOptions& options);

}  // namespace hone::bench
