// Completes a program into the shaders of a pipeline.
#pragma once

#include "plan.h"

namespace hone::check {

struct Shader {
  spv::ExecutionModel model;
  std::string entry_point;
  Words words;
};

// A lone vertex stage gains code that copies its outputs to a buffer. A lone fragment stage gains a
// vertex stage that feeds it. All else runs exactly as given.
std::vector<Shader> make_shaders(const Plan& plan, const Program& program);

}  // namespace hone::check
