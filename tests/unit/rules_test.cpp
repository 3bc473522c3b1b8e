// Holds every algebraic rule to the constant evaluator.
//
// A rule's left side is built as instructions, with parameters for its variables and values for its
// constants. The real matcher rewrites it, and both sides must agree wherever the left one is defined.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <map>

#include "ir/typing.h"
#include "rules/matcher.h"
#include "workbench.h"

namespace hone {
namespace {

using pattern::Rule;
using pattern::Token;
using enum ScalarKind;

// The choices of type that a rule leaves open.
struct Typing {
  ScalarKind selected = integer;  // what a Select at the root chooses between
  uint8_t lanes = 1;
  bool mixes_signs = false;
  std::array<uint8_t, 3> widths{};  // of the numbers at the root, and under its first and second conversion
};

ScalarKind result_kind(Op op, const Typing& typing) {
  switch (traits(op).signature) {
    case Signature::integers:
    case Signature::shift: return integer;
    case Signature::booleans:
    case Signature::integer_test:
    case Signature::float_test: return boolean;
    case Signature::conversion: return op == Op::FConvert ? floating : integer;
    default: return op == Op::Select ? typing.selected : floating;
  }
}

// A rule's left side, in one typing and with one value for each constant.
class Instance {
 public:
  // Either plain instructions, or operands that the rewriter has been over, as they are in a sweep.
  enum class Operands : uint8_t { untouched, simplified };
  using Constants = std::array<Lanes, 2>;

  Instance(Workbench& bench, const Rule& rule, const Typing& typing, const Constants& constants = {})
      : bench_(bench), rule_(rule), typing_(typing), constants_(constants) {}

  Node* build(Operands operands = Operands::untouched) {
    next_ = rule_.from.tokens.data();
    operands_ = operands;
    const ScalarKind kind = result_kind(next_->op, typing_);
    return build(shape(kind, 0, next_->op == Op::Dot ? 1 : typing_.lanes), 0);
  }

  std::vector<const Node*> variables;
  std::array<Shape, 2> constant_shapes{};  // with no lanes for one that the rule lacks

 private:
  Shape shape(ScalarKind kind, size_t conversions, uint8_t lanes) const {
    return {kind, kind == boolean ? uint8_t{1} : typing_.widths.at(conversions), lanes};
  }

  Shape operand_shape(Op op, int index, Shape result, size_t conversions) const {
    if (op == Op::Select && index == 0) return shape(boolean, 0, result.lanes);
    if (op == Op::VectorTimesScalar && index == 1) return shape(floating, conversions, 1);
    switch (traits(op).signature) {
      case Signature::integer_test: return shape(integer, conversions, result.lanes);
      case Signature::float_test: return shape(floating, conversions, result.lanes);
      default: return shape(result.kind, conversions, op == Op::Dot ? typing_.lanes : result.lanes);
    }
  }

  Node* build_leaf(const Token& token, Type* type) {
    Module& module = bench_.module;
    if (token.kind == Token::integer) return module.constant(type, static_cast<uint64_t>(int64_t{token.value}));
    if (token.kind == Token::real || token.kind == Token::negative_zero)
      return module.constant(type, float_bits(token.kind == Token::real ? token.value : -0.0, type->shape.width));
    Node*& symbol = symbols_.at(static_cast<uint8_t>(token.value));
    if (symbol != nullptr) return symbol;
    if (token.kind == Token::variable) {
      variables.push_back(symbol = module.make_parameter(type));
    } else {
      const size_t index = token.value == pattern::k.tokens[0].value ? 0 : 1;
      constant_shapes[index] = type->shape;
      symbol = module.constant(type, constants_[index]);
    }
    return symbol;
  }

  Node* build(Shape result, size_t conversions) {
    const bool is_root = next_ == rule_.from.tokens.data();
    const Token& token = *next_++;
    Type* type = bench_.type(result, typing_.mixes_signs && is_root);
    if (token.kind != Token::operation) return build_leaf(token, type);
    if (token.op == Op::Select) type = bench_.type(result);
    if (traits(token.op).signature == Signature::conversion) ++conversions;
    std::array<Node*, 3> storage{};
    for (int i = 0; i < token.value; ++i)
      storage.at(i) = build(operand_shape(token.op, i, result, conversions), conversions);
    const Nodes operands(storage.data(), static_cast<size_t>(token.value));
    if (is_root || operands_ == Operands::untouched) return bench_.module.make(token.op, type, operands);
    Node* value = bench_.rewriter.make(token.op, type, operands);
    value->clear(Flag::shared);
    return value;
  }

  Workbench& bench_;
  const Rule& rule_;
  Typing typing_;
  Constants constants_;
  Operands operands_ = Operands::untouched;
  const Token* next_ = nullptr;
  std::array<Node*, pattern::variable_count> symbols_{};
};

bool mentions(const Rule& rule, auto holds) {
  return std::ranges::any_of(std::span(rule.from.tokens).first(rule.from.size),
                             [&](const Token& token) { return token.kind == Token::operation && holds(token.op); });
}

std::vector<Typing> typings_of(const Rule& rule) {
  const Op root = rule.from.tokens[0].op;
  const bool converts = mentions(rule, [](Op op) { return traits(op).signature == Signature::conversion; });
  const bool has_floats = mentions(
      rule, [](Op op) { return result_kind(op, {}) == floating || traits(op).signature == Signature::float_test; });
  const bool needs_vectors = mentions(rule, [](Op op) { return op == Op::Dot || op == Op::VectorTimesScalar; });
  std::vector<uint8_t> widths{16, 32, 64};
  if (!has_floats) widths.push_back(8);
  std::vector<Typing> typings;
  for (const uint8_t outer : widths) {
    for (const uint8_t middle : widths) {
      for (const uint8_t inner : widths) {
        if (converts ? outer == middle || middle == inner : outer != middle || middle != inner) continue;
        if (!needs_vectors) typings.push_back({integer, 1, outer == 32, {outer, middle, inner}});
        typings.push_back({integer, 3, outer != 32, {outer, middle, inner}});
        if (root == Op::Select && rule.from.tokens[1].kind == Token::variable && outer > 8)
          typings.push_back({floating, 2, false, {outer, middle, inner}});
      }
    }
  }
  return typings;
}

std::vector<uint64_t> scalars_of(Shape shape, const Rule& rule) {
  if (shape.kind == boolean) return {0, 1};
  if (shape.kind == integer) return integer_edges(shape.width);
  std::vector<uint64_t> values;
  for (const double value : {0.5, 0.75, 2.0, 3.0, -1.25}) values.push_back(float_bits(value, shape.width));
  if (rule.is_inexact) return values;
  const uint64_t infinity = float_bits(std::numeric_limits<double>::infinity(), shape.width);
  const uint64_t least_normal = infinity & -infinity, sign = uint64_t{1} << (shape.width - 1);
  values.insert(values.end(), {0, sign, 1, least_normal - 1, least_normal, float_bits(0.1, shape.width),
                               infinity - least_normal, infinity - 1, infinity, infinity | sign, sign - 1});
  return values;
}

// Vectors come with equal lanes and with different ones.
std::vector<Lanes> values_of(Shape shape, const Rule& rule) {
  if (shape.lanes == 0) return {Lanes{}};
  const std::vector<uint64_t> scalars = scalars_of(shape, rule);
  std::vector<Lanes> values;
  for (size_t first = 0; first < scalars.size(); ++first) {
    Lanes& lanes = values.emplace_back(Lanes{shape});
    for (size_t i = 0; i < shape.lanes; ++i) lanes.bits[i] = scalars[(first + i * (first % 2)) % scalars.size()];
  }
  return values;
}

void for_each_input(const Rule& rule, std::span<const Node* const> variables, Inputs& inputs, const auto& visit) {
  if (variables.empty()) return visit();
  for (const Lanes& value : values_of(variables[0]->type->shape, rule)) {
    inputs.emplace_back(variables[0], value);
    for_each_input(rule, variables.subspan(1), inputs, visit);
    inputs.pop_back();
  }
}

bool agree(const Lanes& before, const Lanes& after, const Rule& rule) {
  if (before.shape.kind != floating || before.shape != after.shape) return before == after;
  const uint32_t width = before.shape.width;
  const double tolerance = width == 16 ? 1e-2 : width == 32 ? 1e-6 : 1e-14;
  return std::ranges::equal(before.bits, after.bits, [&](uint64_t a, uint64_t b) {
    const double x = float_value(a, width), y = float_value(b, width);
    return a == b || (std::isnan(x) && std::isnan(y)) ||
           (rule.is_inexact && std::abs(x - y) <= tolerance * (1 + std::abs(x)));
  });
}

// Returns the number of inputs on which the two could be compared.
size_t expect_same_values(const Rule& rule, const Instance& instance, const Node* before, Node* after) {
  EXPECT_EQ(after->type, before->type) << spell(before, {});
  if (!is_constant(after) && after->op != Op::Parameter) {
    EXPECT_STREQ(type_error(after), nullptr) << spell(before, {});
  }
  size_t compared = 0;
  Inputs inputs;
  for_each_input(rule, instance.variables, inputs, [&] {
    const std::optional<Lanes> expected = value_of(before, inputs);
    if (!expected || testing::Test::HasFailure()) return;
    const std::optional<Lanes> found = value_of(after, inputs);
    // The evaluator also declines float results that are defined, but on which devices differ.
    if (!found && expected->shape.kind == floating) return;
    ++compared;
    EXPECT_TRUE(found && agree(*expected, *found, rule)) << spell(before, inputs) << " is " << spell(expected)
                                                         << ", but " << spell(after, inputs) << " is " << spell(found);
  });
  return compared;
}

// Calls `visit` with the rule's left side in every typing, for every pair of edge values of its constants.
void for_each_instance(const Rule& rule, bool fast_math, const auto& visit) {
  for (const Typing& typing : typings_of(rule)) {
    Workbench bench(fast_math);
    Instance probe(bench, rule, typing);
    probe.build();
    for (const Lanes& k : values_of(probe.constant_shapes[0], rule)) {
      for (const Lanes& m : values_of(probe.constant_shapes[1], rule)) {
        Instance instance(bench, rule, typing, {k, m});
        visit(bench.rewriter, instance);
      }
    }
  }
}

// Evaluates scalars of up to 8 bits for all the values of one variable at once, from tables that the
// evaluator fills. A cell holds a value plus one, or 0 where it is undefined.
class ByteEvaluator {
 public:
  using Column = std::array<uint16_t, 256>;

  // The first variable takes every value; the others take theirs from the bytes of `others`.
  Column evaluate_all(const Node* node, std::span<const Node* const> variables, uint32_t others) {
    Column column{};
    const auto mask = static_cast<uint32_t>(low_bits(node->type->shape.width));
    if (node == variables[0]) {
      for (uint32_t i = 0; i < column.size(); ++i) column[i] = (i & mask) + 1;
    } else if (node->op == Op::Parameter) {
      column.fill((others >> 8 * (std::ranges::find(variables, node) - variables.begin() - 1) & mask) + 1);
    } else if (node->op == Op::Constant) {
      column.fill(bits_of(node) < 256 ? bits_of(node) + 1 : 0);
    } else {
      std::array<uint32_t, 256> cells{};
      for (uint32_t index = node->size; index-- > 0;) {
        const Column part = evaluate_all(operand(node, index), variables, others);
        const uint32_t radix = radix_of(operand(node, index));
        for (size_t i = 0; i < cells.size(); ++i) cells[i] = cells[i] * radix + part[i];
      }
      const uint16_t* table = table_of(node).data();
      for (size_t i = 0; i < cells.size(); ++i) column[i] = table[cells[i]];
    }
    return column;
  }

 private:
  static uint32_t radix_of(const Node* value) { return value->type->shape.kind == boolean ? 3 : 257; }

  const std::vector<uint16_t>& table_of(const Node* node) {
    std::vector<uint16_t>& table = tables_[{node->op, operand(node, node->size - 1)->type->shape.width}];
    if (!table.empty()) return table;
    size_t size = 1;
    for (uint32_t i = 0; i < node->size; ++i) size *= radix_of(operand(node, i));
    for (size_t cell = 0; cell < size; ++cell) {
      std::array<Lanes, 3> operands;
      bool is_defined = true;
      for (size_t i = 0, rest = cell; i < node->size; rest /= radix_of(operand(node, i++))) {
        const size_t digit = rest % radix_of(operand(node, i));
        operands.at(i) = {operand(node, i)->type->shape, {digit - 1}};
        is_defined &= digit != 0;
      }
      const std::optional<Lanes> result =
          is_defined ? evaluate(node->op, node->type->shape, std::span(operands).first(node->size), {}) : std::nullopt;
      table.push_back(result ? result->bits[0] + 1 : 0);
    }
    return table;
  }

  std::map<std::pair<Op, uint8_t>, std::vector<uint16_t>> tables_;
};

void expect_same_bytes(ByteEvaluator& evaluator, const Instance& instance, const Node* before, const Node* after) {
  // The widest first, since it costs nothing.
  std::vector<const Node*> variables = instance.variables;
  std::ranges::sort(variables, std::greater(), [](const Node* variable) { return variable->type->shape.width; });
  uint32_t count = 1;
  for (size_t i = 1; i < variables.size(); ++i) count = 1U << (8 * (i - 1) + variables[i]->type->shape.width);
  for (uint32_t others = 0; others < count; ++others) {
    const auto expected = evaluator.evaluate_all(before, variables, others);
    const auto found = evaluator.evaluate_all(after, variables, others);
    uint32_t differences = 0;
    for (size_t i = 0; i < found.size(); ++i) differences += expected[i] != 0 && expected[i] != found[i] ? 1 : 0;
    ASSERT_EQ(differences, 0U) << spell(before, {}) << " is not " << spell(after, {});
  }
}

// The parameter is an opcode that has rules.
class Rules : public testing::TestWithParam<Op> {
 protected:
  const std::span<const Rule> rules = pattern::rules_for(GetParam());
};

TEST_P(Rules, HoldForEveryByte) {
  const Typing bytes{.widths = {8, 8, 8}};
  ByteEvaluator evaluator;
  for (const Rule& rule : rules) {
    if (!std::ranges::contains(typings_of(rule), bytes.widths, &Typing::widths)) continue;
    Workbench probe_bench;
    Instance probe(probe_bench, rule, bytes);
    probe.build();
    const auto [k_shape, m_shape] = probe.constant_shapes;
    for (uint64_t k = 0; k <= low_bits(k_shape.width); ++k) {
      Workbench bench;
      for (uint64_t m = 0; m <= low_bits(m_shape.width) && !HasFailure(); ++m) {
        Instance instance(bench, rule, bytes, {Lanes{k_shape, {k}}, Lanes{m_shape, {m}}});
        Node* before = instance.build();
        if (const Node* after = apply_rules(bench.rewriter, before, {&rule, 1}))
          expect_same_bytes(evaluator, instance, before, after);
      }
    }
  }
}

TEST_P(Rules, HoldOnEdgeValues) {
  for (const Rule& rule : rules) {
    size_t compared = 0;
    for_each_instance(rule, rule.is_inexact, [&](Rewriter& rewriter, Instance& instance) {
      Node* before = instance.build();
      if (Node* after = apply_rules(rewriter, before, {&rule, 1}))
        compared += expect_same_values(rule, instance, before, after);
    });
    EXPECT_GT(compared, 0U) << "rule " << &rule - rules.data() << " was never evaluated";
  }
}

// Here a rule meets the other rules, the folder and the bounds, on its operands and on itself.
TEST_P(Rules, HoldInTheWholeRewriter) {
  for (const Rule& rule : rules) {
    for_each_instance(rule, rule.is_inexact, [&](Rewriter& rewriter, Instance& instance) {
      const Node* before = instance.build();
      expect_same_values(rule, instance, before, rewriter.simplify(instance.build(Instance::Operands::simplified)));
    });
  }
}

TEST_P(Rules, AreNotHiddenByOthers) {
  for (size_t index = 0; index < rules.size(); ++index) {
    bool fires = false;
    std::string example;
    for_each_instance(rules[index], rules[index].is_inexact, [&](Rewriter& rewriter, Instance& instance) {
      if (fires) return;
      if (example.empty()) example = spell(instance.build(), {});
      Node* node = instance.build(Instance::Operands::simplified);
      fires = apply_rules(rewriter, node, rules.first(index)) == nullptr &&
              apply_rules(rewriter, node, rules.subspan(index, 1)) != nullptr;
    });
    EXPECT_TRUE(fires) << "rule " << index << " never fires: " << example;
  }
}

TEST_P(Rules, AreInexactOnlyWithLeave) {
  for (const Rule& rule : rules) {
    if (!rule.is_inexact) continue;
    for (const uint16_t flag : {uint16_t{0}, uint16_t{Flag::no_contraction}, uint16_t{Flag::invariant}}) {
      for_each_instance(rule, flag != 0, [&](Rewriter& rewriter, Instance& instance) {
        Node* node = instance.build();
        node->flags |= flag;
        EXPECT_EQ(apply_rules(rewriter, node, {&rule, 1}), nullptr) << spell(node, {}) << " with flag " << flag;
      });
    }
  }
}

std::vector<Op> opcodes_with_rules() {
  std::vector<Op> opcodes;
  for (uint32_t op = 0; op < op_count; ++op) {
    if (!pattern::rules_for(Op(op)).empty()) opcodes.push_back(Op(op));
  }
  return opcodes;
}

INSTANTIATE_TEST_SUITE_P(Algebra, Rules, testing::ValuesIn(opcodes_with_rules()),
                         [](const auto& row) { return std::string(grammar(row.param).name); });

}  // namespace
}  // namespace hone
