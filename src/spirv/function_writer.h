#pragma once

#include "spirv/encoder.h"

namespace hone {

// Appends a function's blocks to `out`. Its exits must be those that SPIR-V allows: see `lower_exits`.
void write_function(Encoder& encoder, Function* function, Section& out);

}  // namespace hone
