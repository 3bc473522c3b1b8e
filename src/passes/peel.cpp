// The code at the top of a loop may as well stand once before the loop and once before the back edge. That
// pays where the copy before the loop folds away, or where each copy needs only one arm of an If.
#include "passes/peel.h"

#include "analysis/speculation.h"

namespace hone {
namespace {

constexpr uint32_t max_peeled_nodes = 256;

// Copies code in front of an edge into the loop, and makes `results` further arguments of that edge.
void copy_to_edge(Context& context, const Label* loop, Node* edge, Node* first, Node* stop, Nodes results) {
  Cloner& cloner = context.cloner;
  for (size_t i = 0; i < loop->parameters.size(); ++i) cloner.map(loop->parameters[i], operand(edge, i));
  const Node* before = edge->previous;
  cloner.clone(first, stop, edge);
  for (Node* copy : Range(before->next, edge)) copy->mark = UINT32_MAX;
  const uint32_t size = edge->size;
  context.module.append_operands(edge, results);
  for (Node*& value : edge->from(size)) value = cloner.mapped(value);
  cloner.forget();
}

// An arm without labels has no exits. Moving a convergent instruction would change who runs it.
bool can_move(const Label* arm) {
  uint32_t size = 0;
  for (const Node* node = next_code(arm); node != terminator(arm); node = next_code(node)) {
    const bool is_movable = kind(node->op) <= Kind::guarded || is_read(node) || is_write(node) ||
                            grammar(node->op).category == OpCategory::atomic;
    if (!is_movable || rounds_invariant_value(node) || ++size > max_peeled_nodes) return false;
  }
  return goes_on(arm);
}

bool peel_first_if(Context& context, Label* loop, Node* back_edge) {
  Label* head = next_code(loop)->op == Op::If ? as_label(next_code(loop)) : nullptr;
  const std::optional<size_t> flag = head != nullptr ? index_in(loop, operand(head, 0)) : std::nullopt;
  // Moving an access to the trip before could break a promise about the dependencies between trips.
  if (!flag || (loop->control & (LoopControl::DependencyInfinite | LoopControl::DependencyLength)) != 0) return false;
  const Node *at_first = operand(loop, *flag), *later = operand(back_edge, *flag);
  if (at_first->op != Op::Constant || later->op != Op::Constant || at_first == later || !can_move(head) ||
      !can_move(head->following))
    return false;
  for (Node* edge : {static_cast<Node*>(loop), back_edge}) {
    const Label* arm = (bits_of(edge == loop ? at_first : later) != 0) ? head : head->following;
    copy_to_edge(context, loop, edge, arm->next, terminator(arm), terminator(arm)->from(0));
  }
  loop->parameters = context.module.join(loop->parameters, head->last->parameters);
  erase_between(head->previous, head->last->next);
  return true;
}

// Where the parameter starts as a constant and comes round as one, neither copy is left.
bool split_arithmetic(Context& context, Label* loop, Node* back_edge) {
  bool changed = false;
  for (Node* node = next_code(loop); kind(node->op) < Kind::terminator && loop->size < max_peeled_nodes;) {
    Node* next = next_code(node);
    const auto folds = [&](Node* value) {
      const std::optional<size_t> index = index_in(loop, value = resolve(value));
      return index ? is_constant(operand(loop, *index)) && is_constant(operand(back_edge, *index)) : is_constant(value);
    };
    if (traits(node->op).lanewise && is_computable(node->type) && is_speculatable(context.effects, node) &&
        !rounds_invariant_value(node) && !std::ranges::all_of(*node, is_constant) &&
        std::ranges::all_of(*node, folds)) {
      copy_to_edge(context, loop, loop, node, node->next, std::array{node});
      copy_to_edge(context, loop, back_edge, node, node->next, std::array{node});
      loop->parameters =
          context.module.join(loop->parameters, {context.module.make_parameter(node->type, node->flags)});
      replace(node, loop->parameters.back());
      changed = true;
    }
    node = next;
  }
  return changed;
}

}  // namespace

bool peel_loop(Context& context, Label* loop) {
  Node* back_edge = terminator(loop);
  if (!jumps_to(back_edge, loop)) return false;
  const bool changed = split_arithmetic(context, loop, back_edge) || peel_first_if(context, loop, back_edge);
  context.wants_another_round |= changed;
  return changed;
}

}  // namespace hone
