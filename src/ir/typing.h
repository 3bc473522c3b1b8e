// The rules of SPIR-V's typing that hone's passes rely on. The reader checks them for every
// instruction, so that no input can take a pass out of bounds, and the verifier checks them again.
#pragma once

#include "ir/node.h"

namespace hone {

// What is wrong with a node whose operands are resolved, or null.
const char* type_error(Node* node);

// The same for the operands of a type that is yet to be made.
const char* declaration_error(Op op, Nodes operands);

inline bool is_type(const Node* node) {
  return grammar(node->op).category == OpCategory::type_declaration || node->op == Op::TypeNodePayloadArrayAMDX;
}

inline bool is_value(const Node* node) { return node->type != nullptr && node->op != Op::Function; }

}  // namespace hone
