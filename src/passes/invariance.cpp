// Finds what feeds an Invariant output, which two shaders must compute alike whatever else they do.
//
// The slice follows operands and parameters, and the branches that choose a parameter, hold such a store or leave
// early. Where it meets memory that can change, or a call, or if other functions are left, it gives up and takes in
// everything.
#include "passes/passes.h"

namespace hone {
namespace {

bool is_invariant(const Module& module, const Place* place) {
  if (place->root->pool != Pool::output) return false;
  const Node* variable = place->root->variable;
  if (variable == nullptr || module.find_decoration(variable, Decoration::Invariant) != nullptr) return true;
  const Type* block = resource_type(variable);
  for (; place != nullptr && place->parent != nullptr; place = place->parent) {
    if (place->parent->type == block && block->op == Op::TypeStruct) {
      return module.find_decoration(block, static_cast<uint32_t>(place->offset), Decoration::Invariant) != nullptr;
    }
  }
  return members_with(module, block, Decoration::Invariant) > 0;
}

}  // namespace

void mark_invariant_values(Context& context, Function* function) {
  const Module& module = context.module;
  if (std::ranges::none_of(module.variables, [&](Node* variable) {
        return storage_of(variable) == StorageClass::Output &&
               is_invariant(module, context.places.root_of(variable)->whole);
      }))
    return;
  boost::unordered_flat_map<const Node*, std::vector<Node*>> arguments;  // by parameter
  std::vector<Node*> work;
  std::vector<const Label*> open;
  size_t deciding = 0;  // so many of those have their conditions in the slice
  const auto branches = [](const Label* head) { return head->op == Op::If || head->op == Op::Switch; };
  const auto add_conditions = [&] {
    for (; deciding < open.size(); ++deciding) {
      if (branches(open[deciding])) work.push_back((*open[deciding])[0]);
    }
  };
  bool takes_all = module.functions.size() > module.entry_points.size();
  for (Node* node : nodes_of(function)) {
    node->clear(Flag::invariant);
    if (const Label* label = is_label(node) ? as_label(node) : nullptr) {
      if (label == label->head) open.push_back(label);
      if (label->op == Op::End) open.pop_back(), deciding = std::min(deciding, open.size());
      for (const Node* parameter : branches(label->head) ? label->parameters : Nodes())
        arguments[parameter].push_back((*label->head)[0]);
    }
    if (node->op == Op::Store && is_invariant(module, context.places.of((*node)[0]))) {
      work.append_range(*node);
      add_conditions();
    }
    if (kind(node->op) == Kind::terminator && (node->op != Op::Jump || target_of(node)->head != open.back()))
      add_conditions();
    if (node->op == Op::Jump || node->op == Op::Loop || node->op == Op::Case) {
      const Label* target = node->op == Op::Jump ? target_of(node) : as_label(node);
      for (uint32_t i = 0; i < node->size; ++i) arguments[target->parameters[i]].push_back((*node)[i]);
    }
  }
  while (!work.empty()) {
    Node* value = resolve(work.back());
    work.pop_back();
    if (value->op == Op::Parameter) {
      const std::vector<Node*> incoming = std::exchange(arguments[value], {});
      work.append_range(incoming);
    } else if (!value->has(Flag::global | Flag::invariant)) {
      value->flags |= Flag::invariant;
      const bool is_fixed = value->op == Op::Load && context.places.of((*value)[0])->root->never_changes();
      takes_all |= kind(value->op) >= Kind::reader && !is_fixed;
      work.append_range(*value);
    }
  }
  if (!takes_all) return;
  for (Node* node : nodes_of(function)) node->flags |= Flag::invariant;
}

}  // namespace hone
