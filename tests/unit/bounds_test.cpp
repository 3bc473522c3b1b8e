// Known bits and ranges must hold for every value that the evaluator can give, on seeded random cases.
#include "analysis/bounds.h"

#include <gtest/gtest.h>

#include <random>

#include "workbench.h"

namespace hone {
namespace {

using enum Op;

constexpr Op binary_ops[] = {BitwiseAnd,
                             BitwiseOr,
                             BitwiseXor,
                             IAdd,
                             ISub,
                             IMul,
                             UDiv,
                             SDiv,
                             UMod,
                             SRem,
                             SMod,
                             GlslUMin,
                             GlslUMax,
                             GlslSMin,
                             GlslSMax,
                             ShiftLeftLogical,
                             ShiftRightLogical,
                             ShiftRightArithmetic};
constexpr Op comparisons[] = {IEqual,       INotEqual,         ULessThan, ULessThanEqual,
                              UGreaterThan, UGreaterThanEqual, SLessThan, SLessThanEqual,
                              SGreaterThan, SGreaterThanEqual};
constexpr uint8_t widths[] = {8, 16, 32, 64};

bool admits(const Bounds& bounds, uint64_t value) {
  return (value & bounds.zeros) == 0 && (~value & bounds.ones) == 0 && bounds.min <= value && value <= bounds.max;
}

std::string spell(const Bounds& b) {
  return std::format("{:#x} to {:#x} with zeros {:#x} and ones {:#x}", b.min, b.max, b.zeros, b.ones);
}

// The parameter is a width.
class RandomBounds : public testing::TestWithParam<uint8_t> {
 protected:
  uint64_t below(uint64_t limit) { return random_() % limit; }
  auto pick(const auto& choices) { return choices[below(std::size(choices))]; }

  uint64_t number(uint32_t bits) {
    switch (below(4)) {
      case 0: return pick(integer_edges(bits));
      case 1: return below(bits + 2);
      case 2: return uint64_t{1} << below(bits);
      default: return random_() & low_bits(bits) >> below(2) * below(bits);
    }
  }

  Lanes lanes(Shape shape) {
    Lanes value{shape};
    const bool is_splat = below(2) == 0;
    for (uint32_t i = 0; i < shape.lanes; ++i) value.bits[i] = i > 0 && is_splat ? value.bits[0] : number(shape.width);
    return value;
  }

  // A few values with something in common, and bounds around them.
  struct Set {
    std::vector<uint64_t> values;
    Bounds bounds;
  };
  Set set() {
    const uint64_t first = number(width);
    Set made{{first}, Bounds::exactly(first)};
    for (uint64_t more = below(4); more > 0; --more) {
      const uint64_t value = (below(2) == 0 ? first + below(8) : first ^ number(width)) & low_bits(width);
      made.values.push_back(value);
      made.bounds = either(made.bounds, Bounds::exactly(value));
    }
    if (below(3) == 0) made.bounds = Bounds::between(made.bounds.min, made.bounds.max);
    return made;
  }

  Node* comparison(Workbench& bench, Node* a, Node* b) {
    return bench.module.make(pick(comparisons), bench.module.bool_type(a->type->shape.lanes), {a, b});
  }

  // An expression of the instructions that bounds are derived through. Its leaves join `parameters`.
  Node* expression(Workbench& bench, Type* type, uint32_t depth) {
    Module& module = bench.module;
    const Shape shape = type->shape;
    if (depth == 0 || below(6) == 0) {
      if (below(2) == 0) return module.constant(type, lanes(shape));
      const auto old = std::ranges::find(parameters, type, &Node::type);
      return old != parameters.end() && below(3) > 0 ? *old : parameters.emplace_back(module.make_parameter(type));
    }
    const auto part = [&] { return expression(bench, type, depth - 1); };
    const auto count = [&] { return module.constant(module.int_type(32, false), below(shape.width + 1U)); };
    switch (below(16)) {
      case 0: return module.make(pick(std::array{Not, GlslSAbs, BitCount}), type, {part()});
      case 1: return module.make(pick(std::array{GlslUClamp, GlslSClamp}), type, {part(), part(), part()});
      case 2: return module.make(BitFieldUExtract, type, {part(), count(), count()});
      case 3:
      case 4: {
        Node* a = part();
        return module.make(Select, type, {comparison(bench, a, part()), part(), part()});
      }
      case 5:
      case 6: {
        const Shape from{shape.kind, pick(widths), shape.lanes};
        const Op op = from == shape ? Bitcast : pick(std::array{UConvert, SConvert});
        return module.make(op, type, {expression(bench, bench.type(from, !is_signed(type)), depth - 1)});
      }
      default: return module.make(pick(binary_ops), type, {part(), part()});
    }
  }

  Node* expression(Workbench& bench) {
    parameters.clear();
    return expression(bench, bench.type({ScalarKind::integer, width, pick(std::array<uint8_t, 3>{1, 1, 2})}), 3);
  }

  Inputs inputs() {
    Inputs chosen;
    for (const Node* parameter : parameters) chosen.emplace_back(parameter, lanes(parameter->type->shape));
    return chosen;
  }

  // Tells the table the outcome of some comparisons, as a branch does, which holds for these inputs.
  void assume_branches(Workbench& bench, Node* node, const Inputs& chosen) {
    for (Node* part : *node) assume_branches(bench, part, chosen);
    if (!is_scalar(node->type, ScalarKind::integer) || below(3) > 0) return;
    const std::optional<Lanes> value = value_of(node, chosen);
    const uint64_t limit = value && below(2) == 0 ? value->bits[0] + below(3) - 1 : number(node->type->shape.width);
    const Node* test = comparison(bench, node, bench.module.constant(node->type, limit));
    if (const std::optional<Lanes> outcome = value_of(test, chosen))
      bench.rewriter.bounds.assume_comparison(test, outcome->bits[0] != 0);
  }

  const uint8_t width = GetParam();
  std::vector<Node*> parameters;

 private:
  std::mt19937_64 random_{GetParam()};
};

TEST_P(RandomBounds, OperationsAndComparisonsAdmitEveryOutcome) {
  const Shape shape{ScalarKind::integer, width, 1};
  size_t decided = 0;
  for (int round = 0; round < 50'000; ++round) {
    const Set a = set(), b = set();
    const Op op = pick(binary_ops), test = pick(comparisons);
    const Bounds result = combine(op, a.bounds, b.bounds, width);
    const std::optional<bool> outcome = compare(test, a.bounds, b.bounds, width);
    decided += outcome ? 1 : 0;
    for (const uint64_t x : a.values) {
      for (const uint64_t y : b.values) {
        const std::array operands{Lanes{shape, {x}}, Lanes{shape, {y}}};
        const auto story = [&](Op of) {
          return std::format("{} of {:#x} in {} and {:#x} in {}", grammar(of).name, x, spell(a.bounds), y,
                             spell(b.bounds));
        };
        const std::optional<Lanes> value = evaluate(op, shape, operands, {});
        ASSERT_TRUE(!value || admits(result, value->bits[0])) << story(op) << " is not " << spell(result);
        ASSERT_TRUE(!outcome || *outcome == (evaluate(test, {ScalarKind::boolean, 1, 1}, operands, {})->bits[0] != 0))
            << story(test);
      }
      ASSERT_TRUE(!admits(b.bounds, x) || admits(both(a.bounds, b.bounds), x));
    }
  }
  EXPECT_GT(decided, 10'000U);
}

TEST_P(RandomBounds, AnExpressionsBoundsAdmitItsValues) {
  Workbench bench;
  BoundsTable& table = bench.rewriter.bounds;
  size_t narrow = 0;
  for (int round = 0; round < 20'000; ++round) {
    Node* node = expression(bench);
    // Each trial also finds out whether the last one's assumptions are gone.
    for (int trial = 0; trial < 4; ++trial) {
      const Inputs chosen = inputs();
      const std::optional<Lanes> value = value_of(node, chosen);
      if (!value) continue;
      const uint32_t checkpoint = table.checkpoint();
      if (trial % 2 == 0) assume_branches(bench, node, chosen);
      const Bounds bounds = table.of(node);
      table.rewind(checkpoint);
      narrow += bounds != Bounds::any(width) ? 1 : 0;
      for (const uint64_t lane : std::span(value->bits).first(value->shape.lanes))
        ASSERT_TRUE(admits(bounds, lane)) << spell(node, chosen) << " is not " << spell(bounds);
    }
  }
  EXPECT_GT(narrow, 10'000U);
}

TEST_P(RandomBounds, RewritesByBoundsKeepTheValue) {
  Workbench bench;
  Rewriter& rewriter = bench.rewriter;
  size_t rewrites = 0;
  for (int round = 0; round < 40'000; ++round) {
    Node* before = expression(bench);
    if (before->size == 0 || is_constant(before)) continue;
    if (below(4) == 0) before = comparison(bench, before, expression(bench, before->type, 1));
    const Inputs chosen = inputs();
    const std::optional<Lanes> expected = value_of(before, chosen);
    if (!expected) continue;
    const uint32_t checkpoint = rewriter.bounds.checkpoint();
    assume_branches(bench, before, chosen);
    if (const Node* after = apply_bounds(rewriter, before)) {
      ++rewrites;
      ASSERT_EQ(after->type, before->type);
      ASSERT_TRUE(value_of(after, chosen) == expected) << spell(before, chosen) << " is not " << spell(after, chosen);
    }
    rewriter.bounds.rewind(checkpoint);
  }
  EXPECT_GT(rewrites, 1'000U);
}

INSTANTIATE_TEST_SUITE_P(Widths, RandomBounds, testing::ValuesIn(widths),
                         [](const auto& row) { return std::to_string(row.param); });

}  // namespace
}  // namespace hone
