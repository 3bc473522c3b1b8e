// Finds what feeds an Invariant output, which two shaders must compute alike whatever else they do.
//
// The slice follows operands and parameters. Where it meets memory that can change, or a call, or if other
// functions are left, it gives up and takes in everything.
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
  bool takes_all = module.functions.size() > module.entry_points.size();
  for (Node* node : nodes_of(function)) {
    node->clear(Flag::invariant);
    // Any branch may decide which value is stored.
    if (node->op == Op::If || node->op == Op::Switch) work.push_back((*node)[0]);
    if (node->op == Op::Store && is_invariant(module, context.places.of((*node)[0])))
      work.insert(work.end(), node->begin(), node->end());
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
      work.insert(work.end(), incoming.begin(), incoming.end());
    } else if (!value->has(Flag::global | Flag::invariant)) {
      value->flags |= Flag::invariant;
      const bool is_fixed = value->op == Op::Load && context.places.of((*value)[0])->root->pool == Pool::constant;
      takes_all |= kind(value->op) >= Kind::reader && !is_fixed;
      work.insert(work.end(), value->begin(), value->end());
    }
  }
  if (!takes_all) return;
  for (Node* node : nodes_of(function)) node->flags |= Flag::invariant;
}

}  // namespace hone
