// Plans the two ends of a graphics pipeline: what goes into its first stage and comes out of its last.
#pragma once

#include "plan.h"

namespace hone::check {

void plan_graphics(Plan& plan, const Program& program, Topology topology);

}  // namespace hone::check
