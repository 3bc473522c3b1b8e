// Expressions to try rewrites on, and their values by the constant evaluator.
#pragma once

#include <format>
#include <ranges>
#include <string>
#include <vector>

#include "rules/evaluate.h"
#include "rules/rewriter.h"

namespace hone {

// A rewriter that stands in an empty function, in a module that may compute at every width.
struct Workbench {
  explicit Workbench(bool fast_math = false) : rewriter(module, {.fast_math = fast_math, .knows_uses = true}) {
    module.capabilities = {Capability::Int8, Capability::Int16, Capability::Float16};
    Label* function = module.make_construct(Op::Function);
    link(function, function->last);
    rewriter.position = function->last;
  }

  Type* type(Shape shape, bool is_signed = false) {
    Type* scalar = shape.kind == ScalarKind::boolean   ? module.bool_type()
                   : shape.kind == ScalarKind::integer ? module.int_type(shape.width, is_signed)
                                                       : module.type(Op::TypeFloat, {module.literal(shape.width)});
    return module.vector_type(scalar, shape.lanes);
  }

  Module module{0};
  Rewriter rewriter;
};

using Inputs = std::vector<std::pair<const Node*, Lanes>>;

// None if any instruction on the way is undefined.
inline std::optional<Lanes> value_of(const Node* node, const Inputs& inputs) {
  if (is_constant(node)) return lanes_of(node);
  if (node->op == Op::Parameter) return std::ranges::find(inputs, node, &Inputs::value_type::first)->second;
  std::array<Lanes, 3> operands;
  for (uint32_t i = 0; i < node->size; ++i) {
    const std::optional<Lanes> value = value_of(operand(node, i), inputs);
    if (!value) return std::nullopt;
    operands.at(i) = *value;
  }
  return evaluate(node->op, node->type->shape, std::span(operands).first(node->size), {});
}

inline std::string spell(const std::optional<Lanes>& lanes) {
  if (!lanes) return "undefined";
  const auto hexadecimal = [](uint64_t bits) { return std::format("{:#x}", bits); };
  const auto parts = lanes->bits | std::views::take(lanes->shape.lanes) | std::views::transform(hexadecimal);
  return std::format("{:s}:{}", parts | std::views::join_with('|'), lanes->shape.width);
}

// An expression with its inputs' values in brackets.
inline std::string spell(const Node* node, const Inputs& inputs) {
  if (is_constant(node)) return spell(lanes_of(node));
  if (node->op == Op::Parameter) return inputs.empty() ? "x" : std::format("[{}]", spell(value_of(node, inputs)));
  std::vector<std::string> operands;
  operands.reserve(node->size);
  for (uint32_t i = 0; i < node->size; ++i) operands.push_back(spell(operand(node, i), inputs));
  return std::format("{}({:n:s})", grammar(node->op).name, operands);
}

// Where carries, signs and shift counts change their behaviour.
inline std::vector<uint64_t> integer_edges(uint32_t width) {
  const uint64_t ones = low_bits(width), sign = uint64_t{1} << (width - 1);
  return {0,        1,    2,        3,        width / 2, width - 1, width, uint64_t{1} << width / 2,
          sign - 1, sign, sign + 1, ones / 3, ones - 1,  ones};
}

}  // namespace hone
