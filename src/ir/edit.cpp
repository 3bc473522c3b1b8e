#include "ir/edit.h"

namespace hone {

void Cloner::map(const Node* original, Node* value) {
  if (original->id >= copies_.size()) copies_.resize(module_.node_count());
  if (copies_[original->id] == nullptr) mapped_ids_.push_back(original->id);
  copies_[original->id] = value;
}

Node* Cloner::mapped(Node* original) const {
  original = resolve(original);
  Node* copy = original->id < copies_.size() ? copies_[original->id] : nullptr;
  return copy != nullptr ? copy : original;
}

void Cloner::forget() {
  for (const uint32_t id : mapped_ids_) copies_[id] = nullptr;
  mapped_ids_.clear();
}

// All the labels of a construct are made with its head, because jumps name them before they come.
Label* Cloner::clone_label(Label* label) {
  if (label == label->head) {
    Label* arm = module_.make_construct(label->op, label->from(0));
    map(label, arm);
    map(label->last, arm->last);
    for (Label* other = label->following; other != label->last; other = other->following) {
      map(other, arm = module_.make_arm(other->op, arm, other->from(0)));
    }
  }
  Label* copy = as_label(mapped(label));
  copy->flags = label->flags;
  copy->control = label->control;
  copy->literals = label->literals;
  copy->location = label->location;
  copy->parameters = module_.join(label->parameters);
  for (Node*& parameter : copy->parameters) {
    const Node* original = parameter;
    map(original, parameter = module_.copy(original));
  }
  return copy;
}

void Cloner::clone(Node* first, Node* stop, Node* position) {
  // The copies may go right behind the originals, so the walk ends by the last of those.
  const Node* last = stop != nullptr ? stop->previous : nullptr;
  for (Node* node : Range(first, stop)) {
    if (is_debug(node) && !module_.spend_on_descriptions(weight_of(node))) continue;
    Node* copy = nullptr;
    if (is_label(node)) {
      copy = clone_label(as_label(node));
    } else if (node->op == Op::Jump) {
      copy = module_.make_jump(as_label(mapped(target_of(node))), node->from(0));
      copy->location = node->location;
    } else {
      copy = module_.copy(node);
      if (node->type != nullptr) map(node, copy);
    }
    for (Node*& operand : *copy) operand = mapped(operand);
    insert_before(position, copy);
    if (node == last) return;
  }
}

void bind_parameters(Label* label, Nodes arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) make_alias(label->parameters[i], resolve(arguments[i]));
  label->parameters = {};
}

void dissolve(Label* arm) {
  Label* end = arm->last;
  Node* last = terminator(arm);
  erase_between(arm->head->previous, arm->next);
  bind_parameters(end, last->from(0));
  erase_between(last->previous, end->next);
}

void turn_into_scope(Label* head) {
  bind_parameters(head, head->from(0));
  head->op = Op::Scope;
  head->type = nullptr;
  head->flags = 0;
  head->size = head->control = head->notes = 0;
  head->literals = {};
}

}  // namespace hone
