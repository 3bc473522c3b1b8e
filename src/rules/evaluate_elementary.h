// The elementary functions of GLSL.std.450, with the same bits on every host.
#pragma once

#include <optional>

#include "ir/generated/enums.h"

namespace hone {

// `op` of finite arguments, in the order of its operands, accurate enough to round to 32 bits.
// There is no result outside the function's domain, or if `op` is no such function.
std::optional<double> elementary_function(Op op, double x, double y);

}  // namespace hone
