// Float instructions. Those that Vulkan rounds correctly follow IEEE 754, infinities and NaNs
// included. Those whose precision it derives from a formula follow that formula, rounding at each
// step as a device does, and have a result only while every value is finite.
#include <algorithm>
#include <cmath>

#include "rules/evaluate.h"
#include "rules/evaluate_elementary.h"
#include "rules/evaluate_families.h"
#include "rules/evaluate_rounding.h"

namespace hone {
namespace {

using enum Op;
using Vector = std::array<double, max_lanes>;

// One instruction being evaluated.
struct Evaluation {
  Op op;
  std::span<const Lanes> operands;
  FloatArithmetic math;
  std::array<Vector, 3> values{};  // of the float operands; a scalar is repeated to match the first
};

double finite(FloatArithmetic& math, double value) {
  math.require(std::isfinite(value));
  return value;
}

// A device chooses which way a half goes, so it has a result only where the usual choices agree.
double round_to_whole(FloatArithmetic& math, double value) {
  const double even = std::nearbyint(value);
  math.require(even == std::round(value));
  return even;
}

// A NaN loses to a number, and -0 is less than +0.
double minimum(FloatArithmetic& math, double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  if (a != b) return std::min(a, b);
  // Revisions of GLSL.std.450 disagree on the order of the zeros.
  math.require(std::signbit(a) == std::signbit(b) || !math.preserves_specials());
  return std::signbit(a) ? a : b;
}

double maximum(FloatArithmetic& math, double a, double b) { return -minimum(math, -a, -b); }

double clamp(FloatArithmetic& math, double value, double low, double high) {
  math.require(!(low > high));
  return minimum(math, maximum(math, value, low), high);
}

double dot(Evaluation& evaluation, const Vector& a, const Vector& b) {
  FloatArithmetic& math = evaluation.math;
  double sum = math.multiply(a[0], b[0]);
  for (uint32_t lane = 1; lane < evaluation.operands[0].shape.lanes; ++lane) {
    sum = math.add(sum, math.multiply(a[lane], b[lane]));
  }
  return finite(math, sum);
}

double length(Evaluation& evaluation, const Vector& vector) {
  return evaluation.math.square_root(dot(evaluation, vector, vector));
}

double refract(Evaluation& evaluation, uint32_t lane) {
  FloatArithmetic& math = evaluation.math;
  const auto& [incident, normal, ratios] = evaluation.values;
  const double eta = ratios[0];
  const double cosine = dot(evaluation, normal, incident);
  const double sine_squared = math.subtract(1, math.multiply(cosine, cosine));
  const double k = finite(math, math.subtract(1, math.multiply(math.multiply(eta, eta), sine_squared)));
  if (k < 0) return 0;
  const double bend = math.add(math.multiply(eta, cosine), math.square_root(k));
  return math.subtract(math.multiply(eta, incident[lane]), math.multiply(bend, normal[lane]));
}

double scale_by_power_of_two(FloatArithmetic& math, double value, int64_t exponent) {
  const int64_t limit = math.width() == 16 ? 16 : math.width() == 32 ? 128 : 1024;
  // Past the limit it is undefined, and below the normal range a device may flush.
  math.require(exponent <= limit && exponent >= 2 - limit);
  if (!math.is_defined()) return 0;
  const double scaled = std::ldexp(value, static_cast<int>(exponent));
  math.require(scaled != 0 || value == 0);
  return math.round(scaled);
}

// A lane of an instruction that is defined by a formula or a bound, for finite operands.
double formula_lane(Evaluation& evaluation, uint32_t lane) {
  FloatArithmetic& math = evaluation.math;
  const auto& [x, y, z] = evaluation.values;
  const double a = x[lane];
  const double b = y[lane];
  const double c = z[lane];
  switch (evaluation.op) {
    case FRem: return math.subtract(a, math.multiply(b, std::trunc(math.divide(a, b))));
    case FMod: return math.subtract(a, math.multiply(b, std::floor(math.divide(a, b))));
    case GlslRound: return round_to_whole(math, a);
    case GlslFract: return math.subtract(a, std::floor(a));
    case GlslSqrt: return math.square_root(a);
    case GlslInverseSqrt: return math.divide(1, math.square_root(a));
    case GlslFMix: return math.add(math.multiply(a, math.subtract(1, c)), math.multiply(b, c));
    case GlslFma: {
      // A device may fuse it or not, but must do the same everywhere.
      const double fused = math.fused_multiply_add(a, b, c);
      math.require(fused == math.add(math.multiply(a, b), c));
      return fused;
    }
    case GlslSmoothStep: {
      math.require(a < b);
      const double ratio = math.divide(finite(math, math.subtract(c, a)), finite(math, math.subtract(b, a)));
      const double t = std::clamp(ratio, 0.0, 1.0);
      return math.multiply(math.multiply(t, t), math.subtract(3, 2 * t));
    }
    case GlslLdexp: {
      const Lanes& exponents = evaluation.operands[1];
      return scale_by_power_of_two(math, a, sign_extend(exponents.bits[lane], exponents.shape.width));
    }
    case Dot: return dot(evaluation, x, y);
    case GlslLength: return length(evaluation, x);
    case GlslDistance: {
      Vector difference{};
      std::ranges::transform(x, y, difference.begin(), [&](double p, double q) { return math.subtract(p, q); });
      return length(evaluation, difference);
    }
    case GlslNormalize: return math.divide(a, length(evaluation, x));
    case GlslCross: {
      math.require(evaluation.operands[0].shape.lanes == 3);
      const uint32_t next = (lane + 1) % 3;
      const uint32_t last = (lane + 2) % 3;
      return math.subtract(math.multiply(x[next], y[last]), math.multiply(y[next], x[last]));
    }
    case GlslFaceForward: return dot(evaluation, z, y) < 0 ? a : -a;
    case GlslReflect: return math.subtract(a, math.multiply(math.multiply(2, dot(evaluation, y, x)), b));
    case GlslRefract: return refract(evaluation, lane);
    default: {
      const std::optional<double> value = elementary_function(evaluation.op, a, b);
      math.require(value.has_value());
      return math.approximate(value.value_or(0));
    }
  }
}

// The halves are added so that a 64-bit integer is rounded once.
double integer_to_float(Evaluation& evaluation, uint32_t lane) {
  const uint64_t bits = evaluation.operands[0].bits[lane];
  const int64_t value = sign_extend(bits, evaluation.operands[0].shape.width);
  const bool is_signed = evaluation.op == ConvertSToF;
  const double high = is_signed ? static_cast<double>(value >> 32) : static_cast<double>(bits >> 32);
  const auto low = static_cast<uint32_t>(is_signed ? value : bits);
  return finite(evaluation.math, evaluation.math.add(high * 0x1p32, low));
}

double number_lane(Evaluation& evaluation, uint32_t lane) {
  FloatArithmetic& math = evaluation.math;
  const double a = evaluation.values[0][lane];
  const double b = evaluation.values[1][lane];
  const double c = evaluation.values[2][lane];
  const Op op = evaluation.op;
  if (op == GlslFMin || op == GlslFMax || op == GlslFClamp || op == GlslFSign || op == GlslStep) {
    math.require(!std::isnan(a) && !std::isnan(b) && !std::isnan(c));
  }
  switch (op) {
    case FAdd: return math.add(a, b);
    case FSub: return math.subtract(a, b);
    case FMul:
    case VectorTimesScalar: return math.multiply(a, b);
    case FDiv: return math.divide(a, b);
    case FmaKHR: return math.fused_multiply_add(a, b, c);
    case FConvert: return math.round(a);
    case ConvertSToF:
    case ConvertUToF: return integer_to_float(evaluation, lane);
    case QuantizeToF16:
      math.require(math.width() == 32);
      return std::abs(a) < 0x1p-14 ? std::copysign(0.0, a) : math.round_to(16, a);
    case GlslRoundEven: return std::nearbyint(a);
    case GlslTrunc: return std::trunc(a);
    case GlslFloor: return std::floor(a);
    case GlslCeil: return std::ceil(a);
    case GlslFSign: return a == 0 ? 0 : std::copysign(1.0, a);
    case GlslStep: return b < a ? 0 : 1;
    case GlslFMin:
    case GlslNMin: return minimum(math, a, b);
    case GlslFMax:
    case GlslNMax: return maximum(math, a, b);
    case GlslFClamp:
    case GlslNClamp: return clamp(math, a, b, c);
    default:
      math.require(std::isfinite(a) && std::isfinite(b) && std::isfinite(c));
      return math.is_defined() ? finite(math, formula_lane(evaluation, lane)) : 0;
  }
}

std::optional<uint64_t> float_to_integer(Op op, double value, uint32_t width) {
  const double whole = std::trunc(value);
  const auto half_range = static_cast<double>(uint64_t{1} << (width - 1));
  if (op == ConvertFToU && whole >= 0 && whole < 2 * half_range) return static_cast<uint64_t>(whole);
  if (op == ConvertFToS && whole >= -half_range && whole < half_range) return static_cast<int64_t>(whole);
  return std::nullopt;
}

std::optional<uint64_t> result_lane(Evaluation& evaluation, uint32_t width, uint32_t lane) {
  const double a = evaluation.values[0][lane];
  const double b = evaluation.values[1][lane];
  const uint64_t sign = uint64_t{1} << (width - 1);
  switch (evaluation.op) {
    // These two keep the payload of a NaN.
    case FNegate: return evaluation.operands[0].bits[lane] ^ sign;
    case GlslFAbs: return evaluation.operands[0].bits[lane] & ~sign;
    case ConvertFToU:
    case ConvertFToS: return float_to_integer(evaluation.op, a, width);
    case IsNan: return std::isnan(a);
    case IsInf: return std::isinf(a);
    case FOrdEqual: return a == b;
    case FOrdNotEqual: return std::islessgreater(a, b);
    case FOrdLessThan: return a < b;
    case FOrdLessThanEqual: return a <= b;
    case FOrdGreaterThan: return a > b;
    case FOrdGreaterThanEqual: return a >= b;
    case FUnordEqual: return !std::islessgreater(a, b);
    case FUnordNotEqual: return a != b;
    case FUnordLessThan: return !(a >= b);
    case FUnordLessThanEqual: return !(a > b);
    case FUnordGreaterThan: return !(a <= b);
    case FUnordGreaterThanEqual: return !(a < b);
    default: return float_bits(number_lane(evaluation, lane), width);
  }
}

// How 32-bit floats are stored in the fields of one 32-bit word.
struct Packing {
  enum class Field : uint8_t { unorm, snorm, half };
  Field field;
  uint8_t lanes;

  [[nodiscard]] uint32_t width() const { return 32U / lanes; }
  [[nodiscard]] double one() const { return static_cast<double>(low_bits(width() - (field == Field::snorm ? 1 : 0))); }
};

std::optional<Packing> packing_of(Op op) {
  using enum Packing::Field;
  if (op == GlslPackUnorm4x8 || op == GlslUnpackUnorm4x8) return Packing{unorm, 4};
  if (op == GlslPackSnorm4x8 || op == GlslUnpackSnorm4x8) return Packing{snorm, 4};
  if (op == GlslPackUnorm2x16 || op == GlslUnpackUnorm2x16) return Packing{unorm, 2};
  if (op == GlslPackSnorm2x16 || op == GlslUnpackSnorm2x16) return Packing{snorm, 2};
  if (op == GlslPackHalf2x16 || op == GlslUnpackHalf2x16) return Packing{half, 2};
  return std::nullopt;
}

uint64_t pack_field(FloatArithmetic& math, Packing packing, double value) {
  math.require(!std::isnan(value));
  if (!math.is_defined()) return 0;
  if (packing.field == Packing::Field::half) return float_bits(math.round_to(16, value), 16);
  const double clamped = std::clamp(value, packing.field == Packing::Field::snorm ? -1.0 : 0.0, 1.0);
  return static_cast<int64_t>(round_to_whole(math, math.multiply(clamped, packing.one()))) & low_bits(packing.width());
}

double unpack_field(FloatArithmetic& math, Packing packing, uint64_t bits) {
  if (packing.field == Packing::Field::half) return math.read(bits, 16);
  if (packing.field == Packing::Field::unorm) return math.divide(static_cast<double>(bits), packing.one());
  return std::max(-1.0, math.divide(static_cast<double>(sign_extend(bits, packing.width())), packing.one()));
}

std::optional<Lanes> pack_or_unpack(Evaluation& evaluation, Packing packing, Shape result) {
  constexpr Shape word{ScalarKind::integer, 32, 1};
  const Shape vector{ScalarKind::floating, 32, packing.lanes};
  const Lanes& operand = evaluation.operands[0];
  if (operand.shape == word && result == vector) {
    return for_each_lane(result, [&](uint32_t lane) {
      const uint64_t field = (operand.bits[0] >> (lane * packing.width())) & low_bits(packing.width());
      return float_bits(unpack_field(evaluation.math, packing, field), 32);
    });
  }
  if (operand.shape != vector || result != word) return std::nullopt;
  Lanes packed{word};
  for (uint32_t lane = 0; lane < packing.lanes; ++lane) {
    packed.bits[0] |= pack_field(evaluation.math, packing, evaluation.values[0][lane]) << (lane * packing.width());
  }
  return packed;
}

}  // namespace

std::optional<Lanes> evaluate_float(Op op, Shape result, std::span<const Lanes> operands, FloatControls controls) {
  const uint32_t width = result.kind == ScalarKind::floating ? result.width : operands[0].shape.width;
  Evaluation evaluation{op, operands, FloatArithmetic(width, controls)};
  for (size_t index = 0; index < operands.size(); ++index) {
    const Lanes& operand = operands[index];
    if (operand.shape.kind != ScalarKind::floating) continue;
    for (uint32_t lane = 0; lane < operands[0].shape.lanes; ++lane) {
      evaluation.values[index][lane] = evaluation.math.read(lane_of(operand, lane), operand.shape.width);
    }
  }
  const std::optional<Packing> packing = packing_of(op);
  const std::optional<Lanes> lanes =
      packing ? pack_or_unpack(evaluation, *packing, result)
              : for_each_lane(result, [&](uint32_t lane) { return result_lane(evaluation, result.width, lane); });
  return evaluation.math.is_defined() ? lanes : std::nullopt;
}

}  // namespace hone
