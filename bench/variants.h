#pragma once

#include "compare.h"

namespace hone::bench {

// Times variants of the modules that have specialization constants. False if hone fails on some module.
bool compare_variants(const Comparison& comparison, const OptimizeOptions& options);

}  // namespace hone::bench
