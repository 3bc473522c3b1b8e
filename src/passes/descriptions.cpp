#include "passes/descriptions.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/builder.h"

namespace hone {
namespace {

// The operands of a DebugGlobalVariable, after its set and number: name, type, source, line, column, parent,
// linkage name, variable, flags. A DebugLocalVariable lacks the two before the flags.
constexpr uint32_t name_operand = 2, parent_operand = 7, variable_operand = 9;
constexpr uint32_t is_local_flag = 1 << 2;

}  // namespace

void describe(Module& module, const Node* declaration, std::span<const uint32_t> path, Node* value, Node* position) {
  std::vector<Node*> operands(declaration->begin(), declaration->end());
  operands[1] = value;
  for (const uint32_t index : path) operands.push_back(module.constant(module.int_type(32, false), index));
  Builder builder(module, position);
  // A variable is described from within its own call.
  const Location &here = module.locations[builder.location], &there = module.locations[declaration->location];
  if (here.scope == nullptr || here.inlined_at != there.inlined_at) builder.location = declaration->location;
  builder.add(Op::DebugValue, nullptr, operands);
}

std::vector<Node*> declare_as_locals(Module& module, const Function* function, Nodes privates) {
  std::vector<Node*> declarations(privates.size());
  if (function->debug_function == nullptr || privates.empty()) return declarations;
  boost::unordered_flat_map<const Node*, const Node*> globals;
  for (const Node* node : module.retained) {
    if (node->op != Op::NonSemantic || (*node)[0] != module.debug_set || node->size <= variable_operand) continue;
    if (DebugOp{literal_of(node, 1)} == DebugOp::GlobalVariable) globals.emplace((*node)[variable_operand], node);
  }
  const uint32_t location = module.add_location({.scope = function->debug_function});
  for (size_t i = 0; i < privates.size(); ++i) {
    const auto global = globals.find(privates[i]);
    if (global == globals.end()) continue;
    const Nodes common = global->second->from(name_operand).first(parent_operand - name_operand);
    Node* flags = module.constant(module.int_type(32, false), is_local_flag);
    Node* local =
        module.debug_instruction(DebugOp::LocalVariable, module.join(common, {function->debug_function, flags}));
    declarations[i] =
        module.make(Op::DebugDeclare, nullptr, {local, privates[i], module.debug_instruction(DebugOp::Expression)});
    declarations[i]->location = location;
  }
  return declarations;
}

}  // namespace hone
