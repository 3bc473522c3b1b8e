// Edits of control flow that several passes share.
#pragma once

#include <vector>

#include "ir/module.h"

namespace hone {

// What a copy of the node takes from a budget of instructions.
inline uint32_t weight_of(const Node* node) { return 1 + node->size / 16; }

// Copies stretches of a function. It leaves marks alone, so it may run inside any pass.
class Cloner {
 public:
  explicit Cloner(Module& module) : module_(module) {}

  // In later copies, uses of `original` become `value`. For a label, jumps go there.
  void map(const Node* original, Node* value);
  Node* mapped(Node* original) const;
  // Copies whole constructs and instructions from `first` up to `stop`, in front of `position`.
  void clone(Node* first, Node* stop, Node* position);
  // Drops every mapping.
  void forget();

 private:
  Label* clone_label(Label* label);

  Module& module_;
  std::vector<Node*> copies_;  // by id
  std::vector<uint32_t> mapped_ids_;
};

// Makes each parameter of a label an alias of its argument.
void bind_parameters(Label* label, Nodes arguments);

// Puts an arm's code in the place of its construct. Only its own last Jump may go to the End.
void dissolve(Label* arm);

// For a Loop with no back edge, or a Function that has been put in the place of a call.
void turn_into_scope(Label* head);

// Removes the parameters that `keep` rejects from a label, or their arguments from a jump to it.
template <class Predicate>
uint32_t keep_arguments(Node** arguments, Nodes parameters, Predicate keep) {
  uint32_t kept = 0;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (keep(parameters[i])) arguments[kept++] = arguments[i];
  }
  return kept;
}

}  // namespace hone
