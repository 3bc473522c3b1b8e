// The constant evaluator: what an instruction gives for constant scalars and vectors.
#pragma once

#include <optional>
#include <span>

#include "ir/float_controls.h"
#include "ir/generated/enums.h"
#include "ir/shape.h"

namespace hone {

// The result of `op`, with the same bits on every host. There is none if the evaluator does not know
// the opcode, if the shapes do not fit it, or if SPIR-V, Vulkan or `controls` leave the result undefined.
std::optional<Lanes> evaluate(Op op, Shape result, std::span<const Lanes> operands, FloatControls controls);

// Conversions for floats of 16, 32 and 64 bits. `float_bits` rounds to nearest, ties to even.
double float_value(uint64_t bits, uint32_t width);
uint64_t float_bits(double value, uint32_t width);

}  // namespace hone
