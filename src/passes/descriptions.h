// Keeps a debugger's view of variables right as their storage and values go.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/module.h"

namespace hone {

// A source variable, and the inlined call that it belongs to.
using Instance = std::pair<const Node*, const Node*>;
inline Instance instance_of(const Module& module, const Node* description) {
  return {(*description)[0], module.locations[description->location].inlined_at};
}

// A DebugValue at `position`: the part of `declaration`'s variable at `path` holds `value` from there on.
void describe(Module& module, const Node* declaration, std::span<const uint32_t> path, Node* value, Node* position);

// Those of a DebugGlobalVariable, after its set and number. A DebugLocalVariable has its flags after the parent.
struct GlobalOperand {
  enum : uint32_t { name = 2, type, source, line, column, parent, linkage_name, variable };
};

// The variable of a DebugGlobalVariable; null for any other node.
const Node* described_global(const Module& module, const Node* node);

// For each Private variable that has a DebugGlobalVariable, a DebugDeclare of a local variable like it in
// `function`, in no list; otherwise null.
std::vector<Node*> declare_as_locals(Module& module, const Function* function, Nodes privates);

// Whether a node stands in the call, inlined or not, that a declaration belongs to, or in one made from there.
bool is_within_call(const Module& module, const Node* node, const Node* declaration);

void mark_as_gone(Module& module, Node* description);

// Gives the nodes of an inlined body debug scopes that lead back to the call.
void describe_inlining(Module& module, const Node* call, Label* body);

// A debugger reads a declared variable from its memory, which is out of date once a store to it is gone.
class LostStores {
 public:
  LostStores(Module& module, Function* function) : module_(module), function_(function) {}

  // Marks the part that the store would have changed as gone, from its position on.
  void describe(Node* store);

 private:
  void find_declarations();

  Module& module_;
  Function* function_;
  bool has_searched_ = false;
  boost::unordered_flat_map<std::pair<const Node*, const Node*>, const Node*> declarations_;  // by variable and call
};

// A live value with the same bits as a dead one, or null.
template <class IsLive>
Node* salvage(Node* dead, IsLive is_live) {
  const bool is_cast =
      dead->op == Op::Bitcast && is_plain(dead->type) && operand(dead, 0)->type->shape == dead->type->shape;
  return is_cast && is_live(operand(dead, 0)) ? operand(dead, 0) : nullptr;
}

}  // namespace hone
