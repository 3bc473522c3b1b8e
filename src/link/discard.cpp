// Drops a fragment as if it had never been rasterized, without spoiling its neighbours' derivatives.
//
// Demotion does just that, but needs a device feature, so it serves only where the module has it already.
// A stage that never looks at its neighbours can be killed at once. Any other plays the helper by hand: it
// runs to its end with its writes to device memory skipped, and is killed there.
#include "link/link.h"
#include "link/redirect.h"

namespace hone::linker {
namespace {

// Returns the first arm's terminator, in front of which the guarded code goes.
Node* add_if(const Builder& builder, Node* condition) { return terminator(builder.empty_if(condition)); }

void kill_if(const Builder& builder, Node* condition) {
  Node* jump = add_if(builder, condition);
  Builder(builder.module, jump).add(Op::Kill, nullptr);
  unlink(jump);
}

// Whether a dropped fragment must still run it: for its neighbours, or since each must pass an interlock once.
bool must_run(const Node* node) {
  if (node->op == Op::BeginInvocationInterlockEXT || node->op == Op::EndInvocationInterlockEXT) return true;
  const OpCategory category = grammar(node->op).category;
  // An image instruction that hone does not know may sample with derivatives.
  return kind(node->op) == Kind::convergent || category == OpCategory::group ||
         (category == OpCategory::image && kind(node->op) == Kind::effect && node->op != Op::ImageWrite);
}

// A callee's writes are guarded in the callee.
bool writes_device_memory(Context& context, const Node* node) {
  if (kind(node->op) != Kind::effect || node->op == Op::FunctionCall || node->op == Op::AtomicLoad || must_run(node))
    return false;
  Summary own;
  context.effects.add_own(node, own);
  return std::ranges::any_of(own.writes,
                             [](const PlaceSet::Item& item) { return item.place->root->pool == Pool::device; });
}

bool asks_if_helper(const Module& module, const Node* node) {
  if (node->type == nullptr || node->type->op != Op::TypeBool) return false;
  if (node->op != Op::Load) return node->op == Op::IsHelperInvocationEXT;
  return module.decoration_value(operand(node, 0), Decoration::BuiltIn) ==
         static_cast<uint32_t>(BuiltIn::HelperInvocation);
}

// An atomic that is skipped gives 0.
void skip_if(const Builder& builder, Node* condition, Node* node) {
  Module& module = builder.module;
  Label* head = builder.empty_if(builder.logical_not(condition));
  Node* copy = Builder(module, terminator(head)).insert(module.copy(node));
  if (node->type == nullptr) return unlink(node);
  if (node->type->op == Op::TypeVoid) return replace(node, module.undefined(node->type));
  module.append_operands(terminator(head), {copy});
  module.append_operands(terminator(head->following), {module.null(node->type)});
  head->last->parameters = module.join({module.make_parameter(node->type, node->flags)});
  replace(node, head->last->parameters[0]);
}

void play_helper(Context& context, const Builder& start, Node* condition) {
  Module& module = context.module;
  Node* flag = add_variable(module, StorageClass::Private, module.bool_type());
  start.store(flag, condition);
  context.places.forget();
  std::vector<Node*> writes, questions, exits;
  for (Function* function : module.functions) {
    for (Node* node : nodes_of(function)) {
      resolve_operands(node);
      if (writes_device_memory(context, node)) writes.push_back(node);
      if (asks_if_helper(module, node)) questions.push_back(node);
      if (function->is_entry_point && jumps_to(node, function->last)) exits.push_back(node);
    }
  }
  for (Node* write : writes) {
    const Builder builder(module, write);
    skip_if(builder, builder.load(flag), write);
  }
  for (Node* question : questions) {
    const Builder builder(module, question);
    replace(question,
            builder.add(Op::LogicalOr, question->type, {builder.insert(module.copy(question)), builder.load(flag)}));
  }
  for (Node* exit : exits) kill_if(Builder(module, exit), condition);
}

}  // namespace

void discard_if(Context& context, Node* position, Node* condition) {
  Module& module = context.module;
  const Builder builder(module, position);
  bool must_run_on = false, can_demote = module.has(Capability::DemoteToHelperInvocation);
  for (Function* function : module.functions) {
    for (const Node* node : Range(function->is_entry_point ? position : function, function->last)) {
      must_run_on |= must_run(node);
      // Before SPIR-V 1.6 the built-in need not show a demotion.
      can_demote &= module.at_least(1, 6) || node->op != Op::Load || !asks_if_helper(module, node);
    }
  }
  if (!must_run_on) return kill_if(builder, condition);
  if (!can_demote) return play_helper(context, builder, condition);
  Builder(module, add_if(builder, condition)).add(Op::DemoteToHelperInvocation, nullptr);
}

}  // namespace hone::linker
