// Adds instructions and constructs in front of a position in a function.
#pragma once

#include "ir/module.h"

namespace hone {

struct Builder {
  Builder(Module& module, Node* position) : module(module), position(position), location(position->location) {}

  Module& module;
  Node* position;
  uint32_t location;

  template <class T>
  T* insert(T* node) const {
    node->location = location;
    insert_before(position, node);
    return node;
  }
  Node* add(Op op, Type* type, Operands operands = {}) const { return insert(module.make(op, type, operands)); }
  Node* jump(Label* target, Operands arguments = {}) const { return insert(module.make_jump(target, arguments)); }
  Node* load(Node* pointer) const { return add(Op::Load, pointee(pointer->type), {pointer}); }
  Node* store(Node* pointer, Node* value) const { return add(Op::Store, nullptr, {pointer, value}); }
  Node* extract(Node* composite, uint32_t index) const {
    return add(Op::CompositeExtract, element_type(composite->type, index), {composite, module.literal(index)});
  }
  Node* logical_not(Node* condition) const { return add(Op::LogicalNot, condition->type, {condition}); }

  // A local variable, with the decoration that one holding an address must have.
  Node* variable(Type* type, uint16_t flags = 0) const;
  // One that carries a value like `like` across control flow, until promotion makes parameters of it.
  Node* temporary(const Node* like) const { return variable(like->type, like->flags | Flag::temporary); }
  // An If whose two arms just jump to its End.
  Label* empty_if(Node* condition) const;
};

}  // namespace hone
