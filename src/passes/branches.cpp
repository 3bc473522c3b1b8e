// Removes ifs: by a Select where both arms are cheap, by joining the conditions of two that nest, and by
// joining the arms of two that follow each other on one condition. What both arms begin with goes first.
//
// Inner ifs come before outer ones, so a small tree of them flattens in one walk.
#include "analysis/speculation.h"
#include "ir/builder.h"
#include "passes/descriptions.h"
#include "passes/passes.h"

namespace hone {
namespace {

// What may run needlessly to save a branch, without and with a Flatten hint.
constexpr uint32_t max_cost = 6, max_hinted_cost = 64;
constexpr uint32_t max_speculated_nodes = 64;
constexpr uint32_t max_joined_nodes = 256;

class Branches {
 public:
  explicit Branches(Context& context) : context_(context), module_(context.module) {}

  bool run(Function* function) {
    bool changed = false;
    for (Node* node = function->next; node != function->last;) {
      Node* next = walk_on(node);
      if (node->op == Op::End && as_label(node)->head->op == Op::If) {
        Label* head = as_label(node)->head;
        changed |= hoist_common_code(head);
        if ((head->control & SelectionControl::DontFlatten) == 0)
          changed |= form_selects(head) || join_nested(head) || join_previous(head);
      }
      node = next;
    }
    return changed;
  }

 private:
  bool hoist_common_code(Label* head) {
    bool changed = false;
    for (Node *a = next_code(head), *b = next_code(head->following);; changed = true) {
      const bool can_move =
          kind(a->op) <= Kind::guarded || (a->op == Op::Load && context_.effects.observation(a) == Observation::plain);
      if (!can_move || a->op != b->op || a->has(Flag::decorated) || ((a->flags ^ b->flags) & Flag::identity) != 0)
        return changed;
      resolve_operands(a), resolve_operands(b);
      if (!SameNode{}(a, b) || needs_uniform_index(a)) return changed;
      Node *kept = std::exchange(a, next_code(a)), *twin = std::exchange(b, next_code(b));
      move_before(head, kept, kept->next);
      replace(twin, kept);
      kept->flags |= Flag::shared;
    }
  }

  // Whether the node loads what the code before the If has accessed anyway, with no barrier since.
  bool was_just_accessed(const Node* load, const Label* head) {
    if (load->op != Op::Load || load->type->opaque || context_.effects.observation(load) != Observation::plain)
      return false;
    const Node* node = previous_code(head);
    for (uint32_t budget = max_speculated_nodes; budget > 0 && (kind(node->op) <= Kind::reader || is_write(node));
         --budget) {
      if ((node->op == Op::Load || node->op == Op::Store) && operand(node, 0) == operand(load, 0)) {
        return (node->op == Op::Load ? node->type : stored_value(node)->type) == load->type;
      }
      node = previous_code(node);
    }
    return false;
  }

  // Takes the cost of the nodes up to `stop` out of `budget`, if they can all be speculated within it.
  bool can_speculate(const Label* arm, const Node* stop, uint32_t& budget) {
    uint32_t count = 0;
    for (const Node* node = next_code(arm); node != stop; node = next_code(node)) {
      if (++count > max_speculated_nodes || speculation_cost(node) > budget) return false;
      if (!is_speculatable(context_.effects, node) && !was_just_accessed(node, arm->head)) return false;
      budget -= speculation_cost(node);
    }
    return true;
  }

  // A variable's value in one arm is not its value on the other path.
  void speculate(Label* arm, Node* stop) {
    for (Node* node : Range(arm->next, stop)) {
      if (is_debug(node)) mark_as_gone(module_, node);
      if (node->op == Op::DebugDeclare) unlink(node);
    }
    move_before(arm->head, arm->next, stop);
  }

  static uint32_t budget_of(const Label* head) {
    return (head->control & SelectionControl::Flatten) != 0 ? max_hinted_cost : max_cost;
  }

  bool form_selects(Label* head) {
    Label *otherwise = head->following, *end = head->last;
    if (!goes_on(head) || !goes_on(otherwise)) return false;
    if (!std::ranges::all_of(end->parameters, is_computable, &Node::type)) return false;
    uint32_t budget = budget_of(head);
    Node *if_true = terminator(head), *if_false = terminator(otherwise);
    if (!can_speculate(head, if_true, budget) || !can_speculate(otherwise, if_false, budget)) return false;
    speculate(head, if_true);
    speculate(otherwise, if_false);
    const Builder builder(module_, head);
    for (size_t i = 0; i < end->parameters.size(); ++i) {
      Node *parameter = end->parameters[i], *condition = operand(head, 0);
      // Before SPIR-V 1.4 each lane needs a condition of its own.
      if (const uint32_t lanes = parameter->type->shape.lanes; lanes > 1 && !module_.at_least(1, 4)) {
        const std::array copies{condition, condition, condition, condition};
        condition = builder.add(Op::CompositeConstruct, module_.bool_type(lanes), Nodes(copies.data(), lanes));
      }
      Node* select = builder.add(Op::Select, parameter->type, {condition, operand(if_true, i), operand(if_false, i)});
      select->flags = parameter->flags & (Flag::relaxed | Flag::shared);
      make_alias(parameter, select);
    }
    erase_between(head->previous, end->next);
    return true;
  }

  // The arm that does something, if the other only goes on.
  static Label* only_arm(Label* head) {
    for (Label* arm : {head->following, head}) {
      if (is_empty(arm) && goes_on(arm)) return other_arm(arm);
    }
    return nullptr;
  }

  // if (a) { if (b) X } becomes if (a && b) X, where skipping X gives the same values either way.
  bool join_nested(Label* head) {
    Label* arm = only_arm(head);
    if (arm == nullptr || !goes_on(arm)) return false;
    Node* last = terminator(arm);
    if (previous_code(last)->op != Op::End) return false;
    Label *inner_end = as_label(previous_code(last)), *inner = inner_end->head;
    Label* inner_arm =
        inner->op == Op::If && (inner->control & SelectionControl::DontFlatten) == 0 ? only_arm(inner) : nullptr;
    uint32_t budget = budget_of(head);
    if (inner_arm == nullptr || last->size > max_speculated_nodes || !can_speculate(arm, inner, budget)) return false;
    const Node *skip = terminator(other_arm(arm)), *inner_skip = terminator(other_arm(inner_arm));
    for (uint32_t i = 0; i < last->size; ++i) {
      const std::optional<size_t> index = index_in(inner_end, operand(last, i));
      if (!index || operand(inner_skip, *index) != operand(skip, i)) return false;
    }
    speculate(other_arm(arm), terminator(other_arm(arm)));
    speculate(arm, inner);
    const Builder builder(module_, head);
    Node *outer_condition = operand(head, 0), *condition = operand(inner, 0);
    if ((inner_arm == inner) != (arm == head)) outer_condition = builder.logical_not(outer_condition);
    // The next sweep makes it an And or an Or where that is safe.
    Node* const decided = module_.boolean(inner_arm != inner);
    (*inner)[0] = builder.add(
        Op::Select, condition->type,
        {outer_condition, inner_arm == inner ? condition : decided, inner_arm == inner ? decided : condition});
    dissolve(arm);
    return true;
  }

  // Whether an arm is small, and does nothing that depends on how invocations interleave.
  bool is_independent(const Label* arm) {
    uint32_t count = 0;
    for (const Node* node : Range(arm->next, arm->following)) {
      if (is_debug(node)) continue;
      if (++count > max_joined_nodes || kind(node->op) == Kind::convergent) return false;
      if (kind(node->op) != Kind::reader && kind(node->op) != Kind::effect) continue;
      if ((!is_read(node) && !is_write(node)) || context_.effects.access(node).observation != Observation::plain)
        return false;
    }
    return true;
  }

  boost::unordered_flat_set<const Node*> described_in(Label* head) const {
    boost::unordered_flat_set<const Node*> variables;
    if (module_.debug_set == nullptr) return variables;
    for (const Node* node : nodes_of(head)) {
      if (is_debug(node)) variables.insert((*node)[0]);
    }
    return variables;
  }

  bool join_previous(Label* head) {
    if (previous_code(head)->op != Op::End) return false;
    Label *middle = as_label(previous_code(head)), *first = middle->head, *end = head->last;
    if (first->op != Op::If || operand(first, 0) != operand(head, 0) || !goes_on(first) || !goes_on(first->following))
      return false;
    if (middle->parameters.size() + end->parameters.size() > max_joined_nodes) return false;
    if (!std::ranges::all_of(std::array{first, first->following, head, head->following},
                             [&](const Label* arm) { return is_independent(arm); })) {
      return false;
    }
    // The later If takes the earlier one's code in front of its own, and its parameters after its own. The
    // descriptions between the two go into both arms, and behind the End unless the later If outdates them.
    Cloner& values = context_.cloner;
    const boost::unordered_flat_set<const Node*> redescribed = described_in(head);
    for (const auto& [from, to] : {std::pair(first, head), std::pair(first->following, head->following)}) {
      Node *passed = terminator(from), *last = terminator(to);
      if (goes_on(to)) module_.append_operands(last, middle->parameters);
      for (uint32_t i = 0; i < passed->size; ++i) values.map(middle->parameters[i], operand(passed, i));
      for (Node* node : Range(to->next, to->following)) {
        for (Node*& value : *node) value = values.mapped(value);
      }
      Node* const own = to->next;
      move_before(own, from->next, passed);
      for (Node* description : Range(middle->next, head)) {
        if (!already_in_arms_.contains(description)) values.clone(description, description->next, own);
      }
    }
    values.forget();
    end->parameters = module_.join(end->parameters, middle->parameters);
    for (Node* description : Range(middle->next, head)) {
      already_in_arms_.insert(description);
      if (redescribed.contains((*description)[0])) unlink(description);
    }
    move_before(end->next, middle->next, head);
    erase_between(first->previous, head);
    return true;
  }

  Context& context_;
  Module& module_;
  boost::unordered_flat_set<const Node*> already_in_arms_;  // descriptions behind an If that has been joined
};

}  // namespace

bool simplify_branches(Context& context, Function* function) { return Branches(context).run(function); }

}  // namespace hone
