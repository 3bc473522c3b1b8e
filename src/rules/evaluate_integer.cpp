// Integer and boolean instructions. Every width computes in 64 bits and is cut down afterwards;
// a boolean is an integer of one bit.
#include <algorithm>
#include <bit>

#include "rules/evaluate_families.h"

namespace hone {
namespace {

using Bits = std::optional<uint64_t>;

uint64_t reverse_bits(uint64_t bits, uint32_t width) {
  uint64_t reversed = 0;
  for (uint32_t bit = 0; bit < width; ++bit) reversed = reversed << 1 | ((bits >> bit) & 1);
  return reversed;
}

// All ones if no bit is set. Devices agree on that at 32 bits only.
Bits highest_bit(uint64_t bits, uint32_t width) {
  if (bits == 0 && width != 32) return std::nullopt;
  return uint64_t{63} - std::countl_zero(bits);
}

bool field_fits(uint64_t offset, uint64_t count, uint32_t width) { return offset <= width && count <= width - offset; }

Bits extract_field(Op op, uint64_t base, uint64_t offset, uint64_t count, uint32_t width) {
  if (!field_fits(offset, count, width)) return std::nullopt;
  if (count == 0) return 0;
  const uint64_t field = (base >> offset) & low_bits(count);
  return op == Op::BitFieldSExtract ? sign_extend(field, count) : field;
}

Bits insert_field(uint64_t base, uint64_t field, uint64_t offset, uint64_t count, uint32_t width) {
  if (!field_fits(offset, count, width)) return std::nullopt;
  if (count == 0) return base;
  const uint64_t mask = low_bits(count) << offset;
  return (base & ~mask) | ((field << offset) & mask);
}

Bits integer_lane(Op op, uint32_t width, const std::array<uint64_t, 4>& operands) {
  using enum Op;
  const auto [a, b, c, d] = operands;
  const int64_t signed_a = sign_extend(a, width);
  const int64_t signed_b = sign_extend(b, width);
  const int64_t signed_c = sign_extend(c, width);
  const uint64_t most_negative = uint64_t{1} << (width - 1);
  constexpr Bits undefined;
  switch (op) {
    case SNegate: return 0 - a;
    case IAdd: return a + b;
    case ISub: return a - b;
    case IMul: return a * b;
    case UDiv: return b == 0 ? undefined : a / b;
    case UMod: return b == 0 ? undefined : a % b;
    case SDiv: return b == 0 || (a == most_negative && signed_b == -1) ? undefined : Bits(signed_a / signed_b);
    // Vulkan defines neither for negative operands, unless the device has maintenance8.
    case SRem:
    case SMod: return signed_a < 0 || signed_b <= 0 ? undefined : a % b;
    case UConvert: return a;
    case SConvert: return signed_a;

    case Not:
    case LogicalNot: return ~a;
    case BitwiseAnd:
    case LogicalAnd: return a & b;
    case BitwiseOr:
    case LogicalOr: return a | b;
    case BitwiseXor:
    case LogicalNotEqual: return a ^ b;
    case ShiftLeftLogical: return b >= width ? undefined : a << b;
    case ShiftRightLogical: return b >= width ? undefined : a >> b;
    case ShiftRightArithmetic: return b >= width ? undefined : Bits(signed_a >> b);
    case BitFieldInsert: return insert_field(a, b, c, d, width);
    case BitFieldSExtract:
    case BitFieldUExtract: return extract_field(op, a, b, c, width);
    case BitReverse: return reverse_bits(a, width);
    case BitCount: return std::popcount(a);
    case GlslFindILsb: return highest_bit(a & (0 - a), width);
    case GlslFindUMsb: return highest_bit(a, width);
    case GlslFindSMsb: return highest_bit(signed_a < 0 ? ~signed_a : signed_a, width);

    case IEqual:
    case LogicalEqual: return a == b;
    case INotEqual: return a != b;
    case ULessThan: return a < b;
    case ULessThanEqual: return a <= b;
    case UGreaterThan: return a > b;
    case UGreaterThanEqual: return a >= b;
    case SLessThan: return signed_a < signed_b;
    case SLessThanEqual: return signed_a <= signed_b;
    case SGreaterThan: return signed_a > signed_b;
    case SGreaterThanEqual: return signed_a >= signed_b;

    case GlslSAbs: return signed_a < 0 ? 0 - a : a;
    case GlslSSign: return std::clamp<int64_t>(signed_a, -1, 1);
    case GlslUMin: return std::min(a, b);
    case GlslUMax: return std::max(a, b);
    case GlslSMin: return std::min(signed_a, signed_b);
    case GlslSMax: return std::max(signed_a, signed_b);
    case GlslUClamp: return b > c ? undefined : std::clamp(a, b, c);
    case GlslSClamp: return signed_b > signed_c ? undefined : Bits(std::clamp(signed_a, signed_b, signed_c));
    default: return undefined;
  }
}

// Sign and magnitude hold the signed and the unsigned values of every width alike.
struct Factor {
  uint64_t magnitude;
  bool is_negative;
};

Factor factor_of(const Lanes& vector, uint32_t lane, bool is_signed) {
  const bool is_packed = vector.shape.lanes == 1;
  const uint64_t bits = is_packed ? (vector.bits[0] >> (8 * lane)) & 0xff : vector.bits[lane];
  const int64_t value = sign_extend(bits, is_packed ? 8 : vector.shape.width);
  if (is_signed && value < 0) return {0 - static_cast<uint64_t>(value), true};
  return {bits, false};
}

}  // namespace

std::optional<Lanes> evaluate_integer(Op op, Shape result, std::span<const Lanes> operands) {
  return for_each_lane(result, [&](uint32_t lane) {
    std::array<uint64_t, 4> values{};
    for (size_t index = 0; index < operands.size(); ++index) values[index] = lane_of(operands[index], lane);
    return integer_lane(op, operands[0].shape.width, values);
  });
}

std::optional<Lanes> evaluate_integer_dot(Op op, Shape result, std::span<const Lanes> operands) {
  const Shape vector = operands[0].shape;
  const bool is_packed = vector.lanes == 1;
  const bool saturates = operands.size() == 3;
  if (is_packed ? vector.width != 32 : vector.width > result.width) return std::nullopt;
  if (saturates && operands[2].shape != result) return std::nullopt;
  const bool is_signed = op != Op::UDot && op != Op::UDotAccSat;
  const bool is_second_signed = op == Op::SDot || op == Op::SDotAccSat;

  // A saturating product is undefined if its terms overflow, in whichever order a device adds them,
  // so the positive terms must fit and so must the negative ones.
  const uint64_t bias = is_signed ? uint64_t{1} << (result.width - 1) : 0;
  const uint64_t all_ones = low_bits(result.width);
  uint64_t room_above = all_ones - bias;
  uint64_t room_below = bias;
  uint64_t positive = 0;
  uint64_t negative = 0;
  for (uint32_t lane = 0; lane < (is_packed ? 4U : vector.lanes); ++lane) {
    const Factor a = factor_of(operands[0], lane, is_signed);
    const Factor b = factor_of(operands[1], lane, is_second_signed);
    const bool is_negative = a.is_negative != b.is_negative;
    uint64_t& room = is_negative ? room_below : room_above;
    if (saturates && a.magnitude != 0 && b.magnitude > room / a.magnitude) return std::nullopt;
    room -= a.magnitude * b.magnitude;
    (is_negative ? negative : positive) += a.magnitude * b.magnitude;
  }
  if (!saturates) return Lanes{result, {(positive - negative) & all_ones}};

  // With the bias, signed saturation is unsigned saturation.
  const uint64_t start = operands[2].bits[0] ^ bias;
  const uint64_t sum = positive >= negative ? start + std::min(positive - negative, all_ones - start)
                                            : start - std::min(negative - positive, start);
  return Lanes{result, {sum ^ bias}};
}

}  // namespace hone
