// The parts of the constant evaluator. evaluate.cpp has checked that the shapes fit the opcode.
#pragma once

#include <optional>
#include <span>

#include "ir/float_controls.h"
#include "ir/generated/enums.h"
#include "ir/shape.h"

namespace hone {

// A scalar operand of a vector instruction serves every lane.
constexpr uint64_t lane_of(const Lanes& value, uint32_t lane) { return value.bits[value.shape.lanes == 1 ? 0 : lane]; }

// Builds a constant from `compute(lane)`, which may have no result and may leave bits above the width.
template <typename Compute>
std::optional<Lanes> for_each_lane(Shape shape, Compute compute) {
  Lanes result{shape};
  for (uint32_t lane = 0; lane < shape.lanes; ++lane) {
    const std::optional<uint64_t> bits = compute(lane);
    if (!bits) return std::nullopt;
    result.bits[lane] = *bits & low_bits(shape.width);
  }
  return result;
}

// Instructions that work lane by lane on integers and booleans.
std::optional<Lanes> evaluate_integer(Op op, Shape result, std::span<const Lanes> operands);

// SDot and its kin. Scalar operands are four packed bytes.
std::optional<Lanes> evaluate_integer_dot(Op op, Shape result, std::span<const Lanes> operands);

// Instructions that read or give floats as numbers.
std::optional<Lanes> evaluate_float(Op op, Shape result, std::span<const Lanes> operands, FloatControls controls);

}  // namespace hone
