#pragma once

#include <hone/hone.hpp>
#include <string>
#include <vector>

namespace hone::bench {

struct Comparison {
  std::vector<std::string> paths;     // modules, and folders to search for *.spv
  std::vector<std::string> excluded;  // parts of paths
  bool hone_only = false;
  unsigned rounds = 3;
  unsigned worst = 10;
};

std::vector<std::string> find_modules(const Comparison& comparison);
std::vector<uint32_t> read_words(const std::string& path);

// Prints the tables. False if hone fails on some module.
bool compare(const Comparison& comparison, const OptimizeOptions& options);

}  // namespace hone::bench
