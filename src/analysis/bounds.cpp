#include "analysis/bounds.h"

#include <algorithm>
#include <bit>

namespace hone {
namespace {

uint32_t low_zeros(const Bounds& bounds) { return static_cast<uint32_t>(std::countr_one(bounds.zeros)); }

Bounds add(const Bounds& a, const Bounds& b, uint32_t width) {
  Bounds sum = Bounds::any(width);
  const uint64_t mask = low_bits(width);
  // The range survives if no sum wraps, or if all do.
  const bool low_wraps = a.min > mask - b.min, high_wraps = a.max > mask - b.max;
  if (low_wraps == high_wraps) sum.min = (a.min + b.min) & mask, sum.max = (a.max + b.max) & mask;
  const uint64_t known =
      low_bits(static_cast<uint32_t>(std::countr_one((a.zeros | a.ones) & (b.zeros | b.ones)))) & mask;
  sum.ones = (a.ones + b.ones) & known;
  sum.zeros |= ~sum.ones & known;
  return sum;
}

Bounds multiply(const Bounds& a, const Bounds& b, uint32_t width) {
  Bounds product = Bounds::any(width);
  if (b.max == 0 || a.max <= low_bits(width) / b.max) product.min = a.min * b.min, product.max = a.max * b.max;
  product.zeros |= low_bits(low_zeros(a) + low_zeros(b));
  return product;
}

Bounds shift(Op op, const Bounds& a, const Bounds& count, uint32_t width) {
  // Past the width the result is undefined, and may be anything.
  if (count.max >= width) return Bounds::any(width);
  if (op == Op::ShiftLeftLogical) {
    if (!count.is_constant())
      return multiply(a, Bounds{low_bits(static_cast<uint32_t>(count.min)), 0, 1, uint64_t{1} << count.max}, width);
    Bounds result = multiply(a, Bounds::exactly(uint64_t{1} << count.min), width);
    result.zeros |= a.zeros << count.min;
    result.ones = a.ones << count.min & low_bits(width);
    return result;
  }
  if (op == Op::ShiftRightArithmetic && !a.is_non_negative(width)) return Bounds::any(width);
  if (!count.is_constant()) return {0, 0, a.min >> count.max, a.max >> count.min};
  return {~(~a.zeros >> count.min), a.ones >> count.min, a.min >> count.min, a.max >> count.min};
}

Bounds loosely_combine(Op op, const Bounds& a, const Bounds& b, uint32_t width) {
  const bool are_non_negative = a.is_non_negative(width) && b.is_non_negative(width);
  const uint64_t mask = low_bits(width);
  switch (op) {
    case Op::BitwiseAnd: return {a.zeros | b.zeros, a.ones & b.ones, 0, std::min(a.max, b.max)};
    case Op::BitwiseOr: return {a.zeros & b.zeros, a.ones | b.ones, std::max(a.min, b.min), mask};
    case Op::BitwiseXor:
      return {(a.zeros & b.zeros) | (a.ones & b.ones), (a.zeros & b.ones) | (a.ones & b.zeros), 0, mask};
    case Op::IAdd: return add(a, b, width);
    case Op::ISub: return a.min >= b.max ? Bounds{0, 0, a.min - b.max, a.max - b.min} : Bounds::any(width);
    case Op::IMul: return multiply(a, b, width);
    case Op::SDiv:
      if (!are_non_negative) break;
      [[fallthrough]];
    case Op::UDiv: return b.min > 0 ? Bounds{0, 0, a.min / b.max, a.max / b.min} : Bounds::any(width);
    case Op::SRem:
    case Op::SMod:
      if (!are_non_negative) break;
      [[fallthrough]];
    case Op::UMod: return b.min > 0 ? Bounds{0, 0, 0, std::min(a.max, b.max - 1)} : Bounds::any(width);
    case Op::GlslSMin:
      if (!are_non_negative) break;
      [[fallthrough]];
    case Op::GlslUMin: return {0, 0, std::min(a.min, b.min), std::min(a.max, b.max)};
    case Op::GlslSMax:
      if (a.is_non_negative(width) != b.is_non_negative(width))
        return {0, 0, (a.is_non_negative(width) ? a : b).min, mask >> 1};
      if (!are_non_negative) break;
      [[fallthrough]];
    case Op::GlslUMax: return {0, 0, std::max(a.min, b.min), std::max(a.max, b.max)};
    default: return shift(op, a, b, width);
  }
  return Bounds::any(width);
}

struct Order {
  bool is_signed;
  bool is_swapped;  // the second operand is the smaller
  bool is_strict;
};

std::optional<Order> order_of(Op op) {
  switch (op) {
    case Op::ULessThan: return Order{false, false, true};
    case Op::ULessThanEqual: return Order{false, false, false};
    case Op::UGreaterThan: return Order{false, true, true};
    case Op::UGreaterThanEqual: return Order{false, true, false};
    case Op::SLessThan: return Order{true, false, true};
    case Op::SLessThanEqual: return Order{true, false, false};
    case Op::SGreaterThan: return Order{true, true, true};
    case Op::SGreaterThanEqual: return Order{true, true, false};
    default: return std::nullopt;
  }
}

// Flipping the sign bit turns the signed order into the unsigned one, and back.
Bounds with_sign_flipped(const Bounds& bounds, uint32_t width) {
  const uint64_t sign = uint64_t{1} << (width - 1);
  return ((bounds.min ^ bounds.max) & sign) != 0 ? Bounds::any(width)
                                                 : Bounds{0, 0, bounds.min ^ sign, bounds.max ^ sign};
}

bool is_integer(const Node* value) { return value->type->shape.kind == ScalarKind::integer; }

}  // namespace

Bounds Bounds::tightened() const {
  Bounds result{zeros, ones, std::max(min, ones), std::min(max, ~zeros)};
  // Bounds that nothing meets belong to code that never runs, and need only stay harmless.
  if (result.min > result.max) return exactly(result.max);
  const uint64_t common = ~low_bits(static_cast<uint32_t>(std::bit_width(result.min ^ result.max)));
  result.zeros |= ~result.min & common;
  result.ones |= result.min & common;
  return result;
}

Bounds either(const Bounds& a, const Bounds& b) {
  return {a.zeros & b.zeros, a.ones & b.ones, std::min(a.min, b.min), std::max(a.max, b.max)};
}

Bounds both(const Bounds& a, const Bounds& b) {
  return Bounds{a.zeros | b.zeros, a.ones | b.ones, std::max(a.min, b.min), std::min(a.max, b.max)}.tightened();
}

Bounds combine(Op op, const Bounds& a, const Bounds& b, uint32_t width) {
  return both(Bounds::any(width), loosely_combine(op, a, b, width));
}

std::optional<bool> compare(Op op, const Bounds& a, const Bounds& b, uint32_t width) {
  const std::optional<Order> order = order_of(op);
  if (!order) {
    const bool differ = (a.zeros & b.ones) != 0 || (a.ones & b.zeros) != 0 || a.max < b.min || b.max < a.min;
    if (differ || (a.is_constant() && b.is_constant())) return differ == (op == Op::INotEqual);
    return std::nullopt;
  }
  Bounds low = order->is_swapped ? b : a, high = order->is_swapped ? a : b;
  if (order->is_signed) low = with_sign_flipped(low, width), high = with_sign_flipped(high, width);
  if (order->is_strict ? low.max < high.min : low.max <= high.min) return true;
  if (order->is_strict ? low.min >= high.max : low.min > high.max) return false;
  return std::nullopt;
}

BoundsTable::~BoundsTable() {
  for (Node* value : flagged_) value->clear(Flag::bounded);
}

Bounds BoundsTable::of(const Node* value, uint32_t depth) const {
  if (value->op == Op::Constant) return Bounds::exactly(bits_of(value));
  const Bounds derived = depth > 0 ? derive(value, depth - 1) : Bounds::any(value->type->shape.width);
  if (!value->has(Flag::bounded)) return derived;
  const auto found = known_.find(value);
  return found != known_.end() ? both(derived, found->second) : derived;
}

Bounds BoundsTable::derive(const Node* value, uint32_t depth) const {
  const uint32_t width = value->type->shape.width;
  const Bounds any = Bounds::any(width);
  // A relaxed integer may be computed in 16 bits, and then wrap where a full one would not.
  if (value->has(Flag::relaxed)) return any;
  const auto at = [&](size_t index) { return of(operand(value, index), depth); };
  switch (value->op) {
    case Op::BitwiseAnd:
    case Op::BitwiseOr:
    case Op::BitwiseXor:
    case Op::IAdd:
    case Op::ISub:
    case Op::IMul:
    case Op::UDiv:
    case Op::SDiv:
    case Op::UMod:
    case Op::SRem:
    case Op::SMod:
    case Op::GlslUMin:
    case Op::GlslUMax:
    case Op::GlslSMin:
    case Op::GlslSMax: return combine(value->op, at(0), at(1), width);
    case Op::ShiftLeftLogical:
    case Op::ShiftRightLogical:
    case Op::ShiftRightArithmetic: return is_integer(operand(value, 1)) ? combine(value->op, at(0), at(1), width) : any;
    case Op::GlslUClamp:
    case Op::GlslSClamp: {
      const Bounds low = at(1), high = at(2);
      const bool is_ordered = low.max <= high.min && (value->op == Op::GlslUClamp || high.is_non_negative(width));
      return is_ordered ? Bounds::between(low.min, high.max) : any;
    }
    case Op::Not: {
      const Bounds a = at(0);
      return both(any, {a.ones, a.zeros & any.max, any.max - a.max, any.max - a.min});
    }
    case Op::Select: return either(at(1), at(2));
    case Op::ConstantComposite: {
      Bounds lanes = at(0);
      for (uint32_t i = 1; i < value->size; ++i) lanes = either(lanes, at(i));
      return lanes;
    }
    case Op::Bitcast: return operand(value, 0)->type->shape == value->type->shape ? at(0) : any;
    case Op::UConvert:
    case Op::SConvert: {
      if (!is_integer(operand(value, 0))) return any;
      const Bounds a = at(0);
      const uint32_t from = operand(value, 0)->type->shape.width;
      if (a.max <= any.max && (value->op == Op::UConvert || a.is_non_negative(from))) return a;
      const uint64_t kept = low_bits(std::min(from, width));
      return both(any, {a.zeros & kept, a.ones & kept, 0, any.max});
    }
    case Op::BitFieldUExtract: {
      const Node* count = operand(value, 2);
      return count->op == Op::Constant && bits_of(count) < width
                 ? Bounds::between(0, low_bits(static_cast<uint32_t>(bits_of(count))))
                 : any;
    }
    case Op::BitCount: return Bounds::between(0, 64);
    default: return any;
  }
}

void BoundsTable::define(Node* value, const Bounds& bounds) {
  if (!value->has(Flag::bounded)) flagged_.push_back(value);
  value->flags |= Flag::bounded;
  known_[value] = bounds;
}

void BoundsTable::assume(Node* value, const Bounds& bounds) {
  if (is_constant(value) || value->op == Op::Undef) return;
  const Bounds before = value->has(Flag::bounded) ? known_[value] : Bounds::any(value->type->shape.width);
  if (const Bounds after = both(before, bounds); after != before) {
    log_.emplace_back(value, before);
    define(value, after);
  }
}

void BoundsTable::assume_comparison(const Node* comparison, bool outcome) {
  Node *a = operand(comparison, 0), *b = operand(comparison, 1);
  if (b->op != Op::Constant || !is_integer(a) || comparison->has(Flag::relaxed)) return;
  const uint32_t width = a->type->shape.width;
  const uint64_t limit = bits_of(b), mask = low_bits(width);
  const std::optional<Order> order = order_of(comparison->op);
  if (!order) {
    if (outcome == (comparison->op == Op::IEqual)) return assume(a, Bounds::exactly(limit));
    if (limit == 0) assume(a, Bounds::between(1, mask));
    return;
  }
  const bool is_below = order->is_swapped != outcome;
  const uint64_t gap = order->is_strict == outcome ? 1 : 0;
  const uint64_t top = order->is_signed ? mask >> 1 : mask;
  if (limit > top || (is_below ? limit < gap : top - limit < gap)) return;
  if (!is_below) return assume(a, Bounds::between(limit + gap, top));
  if (!order->is_signed || of(a).is_non_negative(width)) assume(a, Bounds::between(0, limit - gap));
}

void BoundsTable::rewind(uint32_t checkpoint) {
  for (; log_.size() > checkpoint; log_.pop_back()) known_[log_.back().first] = log_.back().second;
}

}  // namespace hone
