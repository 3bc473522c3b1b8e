// The forward sweep: folds, numbers values, applies the rules, forwards memory, decides branches and
// unrolls loops, all in one walk, so that each sees what the others have just found.
//
// Whatever is learned in an arm is undone at its end. A value's mark is the time at which the sweep met
// it, so it is still visible after a construct if it is older than the construct.
#include "ir/exit_test.h"
#include "passes/forward.h"
#include "passes/passes.h"
#include "passes/reshape.h"
#include "passes/unroll.h"

namespace hone {
namespace {

// How far back a parameter looks for its twin, and over how many edges it gets bounds.
constexpr size_t max_compared = 8;

// Arguments stay as they are, so that those of a label can still agree. A Case's are read at its Switch,
// where the decisions of the arm before do not hold.
bool takes_decisions(const Node* node) {
  return node->op != Op::Jump && node->op != Op::Loop && node->op != Op::Case && !is_debug(node);
}

// An open End's mark is the index of its frame.
class ForwardSweep {
 public:
  ForwardSweep(Context& context, Function* function, Sweep sweep)
      : context_(context),
        module_(context.module),
        function_(function),
        sweep_(sweep),
        rewriter_(module_, {!sweep.is_exact, context.has_use_counts}),
        memory_(context, rewriter_, function) {}

  bool run() {
    open(function_);
    for (Node* node = function_->next; node != function_->last;) {
      rewriter_.position = node;
      node = visit(node);
    }
    forget_decisions(0);
    return changed_ || rewriter_.has_edited;
  }

 private:
  struct Checkpoint {
    uint32_t time, values, bounds, decisions;
    History::Checkpoint memory;
  };
  struct Frame {
    Label* arm;
    Checkpoint start;
    uint32_t exits_before_arm;
    bool has_plain_arms;  // each jump to its End is the end of an arm, entered from its head alone
    std::vector<Node*> jumps;
    Forwarder::Arms memory;
  };

  Frame& top() { return frames_[depth_ - 1]; }

  // Returns the node to go on with.
  Node* visit(Node* node) {
    for (Node*& value : *node) {
      if (value->op == Op::Alias) value = resolve(value);
      if (value->has(Flag::decided) && takes_decisions(node)) [[unlikely]] {
        value = decisions_[value];
        changed_ = true;
      }
    }
    switch (kind(node->op)) {
      case Kind::label: return visit_label(as_label(node));
      case Kind::terminator:
        if (node->op == Op::Jump) return visit_jump(node);
        break;
      case Kind::variable: node->mark = ++rewriter_.now; break;
      case Kind::debug: break;
      default: visit_instruction(node);
    }
    return walk_on(node);
  }

  void visit_instruction(Node* node) {
    Node* value = nullptr;
    if (kind(node->op) <= Kind::convergent && !context_.effects.samples_aliased_texture(node)) {
      value = opposite_is_decided(node);
      if (value == nullptr) value = rewriter_.simplify(node);
    } else if (sweep_.forwards_memory && is_read(node)) {
      value = memory_.load(node);
    } else if (sweep_.forwards_memory && is_write(node)) {
      if (!memory_.store(node)) unlink(node), changed_ = true;
    } else {
      node->mark = ++rewriter_.now;
      if (sweep_.forwards_memory) memory_.apply(node);
      // A demote or a shader call, here or in a callee, changes who takes part.
      if (kind(node->op) == Kind::effect && !is_write(node)) rewriter_.converged_since = rewriter_.now;
    }
    if (value == nullptr || value == node) return;
    if (node->has(Flag::shared) && !value->has(Flag::global)) value->flags |= Flag::shared;
    replace(node, value);
    changed_ = true;
  }

  Node* opposite_is_decided(const Node* node) {
    if (decided_.empty() || node->type != module_.bool_type()) return nullptr;
    const std::optional<Op> negation = negated(node->op);
    const Node* opposite = negation ? rewriter_.values.find_like(*negation, node) : nullptr;
    return opposite != nullptr && opposite->has(Flag::decided) ? module_.boolean(bits_of(decisions_[opposite]) == 0)
                                                               : nullptr;
  }

  void decide(Node* value, Node* constant) {
    value->flags |= Flag::decided;
    decisions_[value] = constant;
    decided_.push_back(value);
  }

  void forget_decisions(uint32_t kept) {
    for (; decided_.size() > kept; decided_.pop_back()) decided_.back()->clear(Flag::decided);
  }

  void assume(Node* condition, bool outcome, uint32_t budget = 3) {
    condition = resolve(condition);
    if (is_constant(condition) || condition->op == Op::Undef || condition->has(Flag::decided)) return;
    decide(condition, module_.boolean(outcome));
    if (budget == 0 || condition->has(Flag::relaxed)) return;
    if (condition->op == Op::LogicalNot) return assume((*condition)[0], !outcome, budget - 1);
    if (const auto parts = conjuncts_of(condition, outcome)) {
      for (Node* part : *parts) assume(part, outcome, budget - 1);
    } else if (traits(condition->op).signature == Signature::integer_test) {
      rewriter_.bounds.assume_comparison(condition, outcome);
      Node* value = operand(condition, 0);
      const Node* other = operand(condition, 1);
      if (condition->op == (outcome ? Op::IEqual : Op::INotEqual) && other->op == Op::Constant &&
          is_plain(value->type) && !is_constant(value) && value->op != Op::Undef && !value->has(Flag::decided)) {
        decide(value, module_.constant(value->type, bits_of(other)));
      }
    }
  }

  Checkpoint checkpoint() const {
    return {rewriter_.now, rewriter_.values.checkpoint(), rewriter_.bounds.checkpoint(),
            static_cast<uint32_t>(decided_.size()), memory_.history.checkpoint()};
  }

  void open(Label* head) {
    if (depth_ == frames_.size()) frames_.emplace_back();
    head->last->mark = depth_++;
    Frame& frame = top();
    frame.start = checkpoint();
    frame.has_plain_arms = head->op == Op::If || head->op == Op::Switch;
    frame.jumps.clear();
    frame.memory.writes.clear();
    frame.memory.joining.clear();
    enter(head);
  }

  void enter(Label* arm) {
    top().arm = arm;
    top().exits_before_arm = exits_;
    for (Node* parameter : arm->parameters) parameter->mark = ++rewriter_.now;
    memory_.last_label = rewriter_.converged_since = ++rewriter_.now;
  }

  void leave_arm() {
    Frame& frame = top();
    const Label* end = frame.arm->last;
    Node* last = terminator(frame.arm);
    // What an arm writes on its way out of the function is of no concern after it.
    const bool leaves_function =
        exits_ == frame.exits_before_arm && (last->op != Op::Jump || jumps_to(last, function_->last));
    if (sweep_.forwards_memory && frame.arm->op != Op::Loop && !leaves_function) {
      memory_.leave_arm(frame.memory, frame.start.memory, frame.has_plain_arms && jumps_to(last, end) ? last : nullptr);
    }
    rewriter_.values.rewind(frame.start.values);
    rewriter_.bounds.rewind(frame.start.bounds);
    memory_.history.rewind(frame.start.memory);
    forget_decisions(frame.start.decisions);
  }

  // Goes on after an edit of the list that began at or after `before`.
  Node* resume_after(const Node* before) {
    changed_ = true;
    return before->next;
  }

  Node* visit_label(Label* label) {
    const Node* before = label->previous;
    switch (label->op) {
      case Op::If:
        if (reshape_if(module_, label, top().arm)) return resume_after(before);
        open(label);
        assume((*label)[0], true);
        break;
      case Op::Switch:
        if (reshape_switch(label)) return resume_after(before);
        [[fallthrough]];
      case Op::Scope: open(label); break;
      case Op::Loop:
        if (open_loop(label)) return resume_after(before);
        break;
      case Op::Else:
        leave_arm();
        enter(label);
        assume((*label->head)[0], false);
        break;
      case Op::Case: enter_case(label); break;
      default: return close(label);
    }
    return label->next;
  }

  void enter_case(Label* arm) {
    const bool is_fallen_into = top().arm != arm->head && jumps_to(arm->previous, arm);
    if (top().arm != arm->head) leave_arm();
    if (is_fallen_into) {
      top().has_plain_arms = false;
      memory_.take_writes(top().memory);
    } else {
      changed_ |= arm->size > 0;
      bind_parameters(arm, arm->from(0));
      arm->size = 0;
    }
    enter(arm);
    Node* selector = operand(arm->head, 0);
    const bool has_one_value = arm->literals.size() == 1 && arm->control != default_case && !is_fallen_into;
    if (has_one_value && selector->op != Op::Undef && !is_constant(selector) && !selector->has(Flag::decided) &&
        !selector->type->storage_only) {
      decide(selector, module_.constant(selector->type, arm->literals[0]));
    }
  }

  // Says whether the loop has become something else.
  bool open_loop(Label* loop) {
    if (!jumps_to(terminator(loop), loop)) {
      turn_into_scope(loop);
      return true;
    }
    if (sweep_.unrolls && try_unroll(context_, loop, depth_)) {
      context_.wants_another_round = true;
      return true;
    }
    if (sweep_.forwards_memory) memory_.enter_loop(loop);
    open(loop);
    bound_counter(loop);
    return false;
  }

  // A signed counter that starts at zero or more, and rises only while it is below a limit, stays so.
  void bound_counter(Label* loop) {
    Node* first = first_branch(loop);
    const std::optional<ExitTest> test = as_exit_test(first, loop);
    const Node* condition = test && !test->exits_if_true ? operand(first, 0) : first;
    if (condition->op != Op::SLessThan) return;
    Node* counter = operand(condition, 0);
    const std::optional<size_t> index = index_in(loop, counter);
    if (!index || !is_scalar(counter->type, ScalarKind::integer)) return;
    const Node *next = operand(terminator(loop), *index), *limit = operand(condition, 1);
    if (next->op != Op::IAdd || operand(next, 0) != counter || operand(next, 1)->op != Op::Constant) return;
    const uint64_t step = bits_of(operand(next, 1)), most = low_bits(counter->type->shape.width - 1U);
    const bool fits = step == 1 || (limit->op == Op::Constant && step <= most && bits_of(limit) <= most - step);
    if (const Bounds start = rewriter_.bounds.of((*loop)[*index]); fits && start.max <= most) {
      rewriter_.bounds.define(counter, Bounds::between(start.min, most));
    }
  }

  Node* visit_jump(Node* jump) {
    Label* target = target_of(jump);
    if (target->op == Op::Loop) remove_invariant_parameters(target, jump);
    if (target->op != Op::End || target == function_->last) return jump->next;
    Frame& frame = frames_[target->mark];
    const bool is_own = &frame == &top();
    if (target->head->op == Op::Scope && frame.jumps.empty()) {
      if (is_own) return dissolve_scope();
      // The Scope need not start before the construct that first leaves it.
      const Frame& inner = frames_[target->mark + 1];
      changed_ |= target->head->next != inner.arm->head;
      move_before(inner.arm->head, target->head, target->head->next);
      frame.start = inner.start;
    }
    if (target->head->op != Op::If) ++exits_;
    frame.has_plain_arms &= is_own;
    frame.jumps.push_back(jump);
    return jump->next;
  }

  // What the Scope's arm has learned stays true.
  Node* dissolve_scope() {
    Label* scope = frames_[--depth_].arm;
    const Node* before = terminator(scope)->previous;
    if (before == scope) before = scope->previous;
    if (goes_on(scope)) {
      dissolve(scope);
      return resume_after(before);
    }
    keep_only(scope, top().arm);
    changed_ = true;
    return top().arm->following;
  }

  void remove_invariant_parameters(Label* loop, Node* back_edge) {
    const Nodes parameters = loop->parameters;
    bool found = false;
    for (uint32_t i = 0; i < loop->size; ++i) {
      const Node* next = operand(back_edge, i);
      if (next != parameters[i] && next != operand(loop, i) && next->op != Op::Undef) continue;
      make_alias(parameters[i], operand(loop, i));
      found = true;
    }
    if (found) drop_replaced_parameters(loop, {loop, back_edge}), context_.wants_another_round = true;
  }

  void drop_replaced_parameters(Label* label, Operands jumps) {
    const auto remains = [](const Node* parameter) { return parameter->op != Op::Alias; };
    for (Node* jump : jumps) jump->size = keep_arguments(jump->operands, label->parameters, remains);
    label->parameters = label->parameters.first(keep_arguments(label->parameters.data(), label->parameters, remains));
    changed_ = true;
  }

  // A value that can stand for a parameter of an End.
  Node* simplify_parameter(const Frame& frame, const Label* end, size_t index) {
    const Node* parameter = end->parameters[index];
    const auto is_visible = [&](const Node* value) { return value->mark <= frame.start.time; };
    Node* only = nullptr;
    bool agree = true;
    for (const Node* jump : frame.jumps) {
      Node* value = operand(jump, index);
      if (value->op == Op::Undef) continue;
      agree &= only == nullptr || only == value;
      only = value;
    }
    if (only == nullptr) return module_.undefined(parameter->type);
    if (agree && is_visible(only)) return only;
    if (end->head->op == Op::If && frame.jumps.size() == 2 && parameter->type == module_.bool_type()) {
      Node *a = operand(frame.jumps[0], index), *b = operand(frame.jumps[1], index);
      if (is_visible(a) && is_visible(b))
        return rewriter_.make(Op::Select, parameter->type, {operand(end->head, 0), a, b});
    }
    for (size_t other = index - std::min(index, max_compared); other < index; ++other) {
      Node* twin = end->parameters[other];
      if (twin->op == Op::Alias || twin->type != parameter->type ||
          ((twin->flags ^ parameter->flags) & Flag::identity) != 0)
        continue;
      if (std::ranges::all_of(frame.jumps,
                              [&](const Node* jump) { return operand(jump, other) == operand(jump, index); }))
        return twin;
    }
    return nullptr;
  }

  void bound_parameter(const Frame& frame, Node* parameter, size_t index) {
    if (!is_scalar(parameter->type, ScalarKind::integer) || frame.jumps.size() > max_compared ||
        parameter->has(Flag::relaxed))
      return;
    const Bounds any = Bounds::any(parameter->type->shape.width);
    Bounds bounds = rewriter_.bounds.of(operand(frame.jumps[0], index));
    for (size_t i = 1; i < frame.jumps.size() && bounds != any; ++i)
      bounds = either(bounds, rewriter_.bounds.of(operand(frame.jumps[i], index)));
    if (bounds != any) rewriter_.bounds.define(parameter, bounds);
  }

  Node* close(Label* end) {
    Label* head = end->head;
    if (head->op == Op::Scope && top().jumps.empty()) return dissolve_scope();
    leave_arm();
    Frame& frame = frames_[--depth_];
    if (head->op == Op::Loop && !jumps_to(end->previous, head)) {
      turn_into_scope(head);
      changed_ = context_.wants_another_round = true;
    }
    if (frame.jumps.empty()) {
      // What the arms wrote still counts where they went.
      memory_.take_writes(frame.memory);
      changed_ |= end_with_unreachable(module_, end, top().arm);
      return end->next;
    }
    // New instructions go after the End, and are not visited again.
    Node* const next = rewriter_.position = end->next;
    bool is_any_replaced = false;
    for (size_t i = 0; i < end->parameters.size(); ++i) {
      Node* parameter = end->parameters[i];
      parameter->mark = ++rewriter_.now;
      if (Node* value = simplify_parameter(frame, end, i)) {
        make_alias(parameter, value);
        is_any_replaced = true;
      } else {
        bound_parameter(frame, parameter, i);
      }
    }
    if (is_any_replaced) drop_replaced_parameters(end, frame.jumps);
    if (!frame.has_plain_arms) frame.memory.joining.clear();
    if (sweep_.forwards_memory) memory_.join(frame.memory, end, frame.start.time);
    if (head->op == Op::If && frame.jumps.size() == 1) {
      const bool is_then = frame.jumps[0] == terminator(head);
      assume((*head)[0], is_then);
      context_.wants_another_round |= !is_empty(is_then ? head : head->following);
    }
    memory_.last_label = rewriter_.converged_since = ++rewriter_.now;
    return next;
  }

  Context& context_;
  Module& module_;
  Function* function_;
  Sweep sweep_;
  Rewriter rewriter_;
  Forwarder memory_;
  std::vector<Frame> frames_;
  uint32_t depth_ = 0;
  uint32_t exits_ = 0;  // the jumps so far to the End of a Loop, a Switch or a Scope
  boost::unordered_flat_map<const Node*, Node*> decisions_;  // of the values with Flag::decided
  std::vector<Node*> decided_;
  bool changed_ = false;
};

}  // namespace

bool simplify(Context& context, Function* function, Sweep sweep) {
  sweep.is_exact |= !context.settings.fast_math;
  if (!sweep.is_exact || sweep.unrolls) mark_invariant_values(context, function);
  return ForwardSweep(context, function, sweep).run();
}

}  // namespace hone
