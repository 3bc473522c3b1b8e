// The call graph.
#pragma once

#include <functional>

#include "ir/module.h"

namespace hone {

// Calls `visit` with each function that a node names: a callee, or the callback of a matrix instruction.
template <class Visit>
void for_each_function_operand(const Node* node, Visit visit) {
  if (kind(node->op) != Kind::effect) return;
  for (Node* operand : *node) {
    if (operand->op == Op::Function) visit(as_function(operand));
  }
}

inline bool names_function(Nodes operands) { return std::ranges::contains(operands, Op::Function, &Node::op); }

// Sets `module.functions` to those that the entry points can reach, callees first, and refuses
// recursion. `discover` sees each function before its body is looked at.
void order_functions(Module& module, const std::function<void(Function*)>& discover = {});

}  // namespace hone
