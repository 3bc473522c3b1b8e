// The command line of `hone check`.
#pragma once

#include "job.h"

namespace hone::check {

struct Arguments {
  std::vector<std::string> paths;     // one or two, or the stages of a pipeline
  std::optional<std::string> linked;  // the folder that has those stages linked
  Settings settings;
  uint32_t workers = 1;
};

// Nothing if it only had to print the help. Throws a cli::Failure.
std::optional<Arguments> parse_arguments(int count, char** values);

}  // namespace hone::check
