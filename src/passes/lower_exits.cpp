// Rewrites the exits that SPIR-V forbids or that drivers mishandle.
//
// Afterwards a jump leaves at most one loop or switch, and the only Scope left is a loop's body, whose
// End is its continue target. No loop holds an Unreachable, and each has a back edge. The one exception is
// a jump from a case out of its loop, which SPIR-V allows, with a value that no phi may hold.
//
// An exit over several levels sets a flag, leaves the innermost, and is taken again after it. An exit
// from a Scope becomes the end of an arm, and what it skipped moves into the other arm or, failing that,
// under a test of the flag. Every instruction keeps the invocations that it ran with. Flags and results
// travel in temporaries, which promotion then turns into parameters.
#include "ir/builder.h"
#include "ir/escapes.h"
#include "passes/passes.h"

namespace hone {
namespace {

// Exits nest no further once the Scopes inside have added this many levels.
constexpr uint32_t max_added_depth = 256;
// A Scope that was no continue target may become one if this little follows it.
constexpr uint32_t max_step_size = 4;

// An open End's mark is its index in `frames_`; an If's is 1 if it holds an exit from the Scope around it.
class ExitLowering {
 public:
  ExitLowering(Module& module, Function* function) : module_(module), function_(function) {}

  bool run() {
    for (Node* node = function_; node != function_->last;) {
      Node* next = walk_on(node);
      if (node->op == Op::End) {
        next = close(as_label(node));
      } else if (is_label(node) && node == as_label(node)->head) {
        open(as_label(node));
      } else if (node->op == Op::Jump) {
        check_jump(node);
      } else if (node->op == Op::Unreachable && frames_.back().loop != 0) {
        unlink(node);
        check_jump(jump_with_undefined(Builder(module_, next), frames_.back().head->last));
        changed_ = true;
      }
      node = next;
    }
    if (has_escapes_) route_escaping_values(module_, function_);
    return changed_;
  }

 private:
  struct Frame {
    Label* head;
    // Of the innermost frames around or at this one; 0 for none.
    uint32_t loop = 0;
    uint32_t loop_or_switch = 0;
    uint32_t breakable = 0;  // those two, or a Scope that has to go
    bool has_continue = false;
    uint32_t added_depth = 0;  // by lowering the Scopes inside it
    Node* flag = nullptr;
    std::vector<Node*> results = {};
    std::vector<uint32_t> relays = {};  // frames whose exits are taken again after this one
  };
  struct Task {
    Label* arm;
    bool sets_flag;
    uint32_t depth;
  };

  Node* jump_with_undefined(const Builder& builder, Label* target) {
    Node* jump = builder.jump(target, target->parameters);
    for (Node*& argument : *jump) argument = module_.undefined(argument->type);
    return jump;
  }

  bool is_open(const Label* end) const { return end->mark < frames_.size() && frames_[end->mark].head == end->head; }

  // A continue construct has no way out but the back edge.
  bool can_be_continue(const Label* scope, const Frame& parent) const {
    if (parent.head->op != Op::Loop || parent.has_continue) return false;
    uint32_t size = 0;
    for (Node* node : Range(scope->last->next, terminator(parent.head))) {
      if (kind(node->op) == Kind::terminator && (node->op != Op::Jump || is_open(target_of(node)))) return false;
      if (!is_debug(node) && ++size > max_step_size && scope->control != continue_scope) return false;
    }
    return true;
  }

  void open(Label* head) {
    if (head->op == Op::Loop && !jumps_to(terminator(head), head)) {
      turn_into_scope(head);
      changed_ = true;
    }
    const auto index = static_cast<uint32_t>(frames_.size());
    Frame frame{head};
    if (index > 0) {
      Frame& parent = frames_.back();
      if (head->op == Op::Scope) {
        head->control = can_be_continue(head, parent) ? continue_scope : 0;
        parent.has_continue |= head->control == continue_scope;
      }
      frame.loop = head->op == Op::Loop ? index : parent.loop;
      frame.loop_or_switch = head->op == Op::Loop || head->op == Op::Switch ? index : parent.loop_or_switch;
      frame.breakable = frame.loop_or_switch == index || is_doomed(head) ? index : parent.breakable;
      head->mark = 0;
    }
    head->last->mark = index;
    frames_.push_back(std::move(frame));
  }

  static bool is_doomed(const Label* head) { return head->op == Op::Scope && head->control != continue_scope; }

  Node* flag_of(Frame& frame) {
    if (frame.flag == nullptr) {
      const Builder builder(module_, frame.head);
      frame.flag = builder.variable(module_.bool_type(), Flag::temporary);
      builder.store(frame.flag, module_.boolean(false));
    }
    return frame.flag;
  }

  // Moves a jump's arguments into the temporaries of the frame that it leaves.
  void store_results(Node* jump, Frame& frame) {
    for (uint32_t i = 0; i < jump->size; ++i) {
      if (frame.results.size() == i)
        frame.results.push_back(Builder(module_, frame.head).temporary(frame.head->last->parameters[i]));
      Builder(module_, jump).store(frame.results[i], (*jump)[i]);
    }
    jump->size = 0;
  }

  // A plain number can still cross a phi at 32 bits.
  static bool needs_own_edge(const Label* end) {
    return std::ranges::any_of(end->parameters, [](const Node* parameter) {
      return !can_be_merged(parameter->type) && !is_plain(parameter->type);
    });
  }

  void check_jump(Node* jump) {
    for (;;) {
      const Label* target = target_of(jump);
      if (target->op != Op::End || target == function_->last || target->head->op == Op::If) return;
      const Frame& top = frames_.back();
      const uint32_t left = target->mark;
      const uint32_t crossed = is_doomed(target->head)         ? top.breakable
                               : target->head->op == Op::Scope ? top.loop
                                                               : top.loop_or_switch;
      if (crossed <= left || (top.loop == left && needs_own_edge(target))) break;

      store_results(jump, frames_[left]);
      const Builder builder(module_, jump);
      builder.store(flag_of(frames_[left]), module_.boolean(true));
      if (!std::ranges::contains(frames_[crossed].relays, left)) frames_[crossed].relays.push_back(left);
      Node* relayed = jump_with_undefined(builder, frames_[crossed].head->last);
      unlink(std::exchange(jump, relayed));
      changed_ = true;
    }
    if (const Label* scope = target_of(jump)->head; is_doomed(scope)) {
      store_results(jump, frames_[scope->last->mark]);
      for (size_t i = frames_.size() - 1; frames_[i].head != scope && frames_[i].head->mark == 0; --i)
        frames_[i].head->mark = 1;
    }
  }

  // Inserts `if (flag) jump`, as an If that holds an exit.
  Label* exit_if_flag(Node* position, Frame& frame) {
    const Builder builder(module_, position);
    Label* test = builder.empty_if(builder.load(flag_of(frame)));
    target_of(terminator(test)) = frame.head->last;
    test->mark = 1;
    return test;
  }

  // Returns the node to go on with.
  Node* close(Label* end) {
    Frame frame = std::move(frames_.back());
    frames_.pop_back();
    Node* const after = end->next;
    for (const uint32_t left : frame.relays) {
      Node* jump = terminator(exit_if_flag(after, frames_[left]));
      const Builder builder(module_, jump);
      module_.set_operands(jump, frames_[left].results);
      for (Node*& result : *jump) result = builder.load(result);
    }
    Node* const next = end->next;
    if (is_doomed(frame.head)) remove_scope(frame);
    frames_.back().added_depth = std::max(frames_.back().added_depth, frame.added_depth);
    return next;
  }

  void remove_scope(Frame& frame) {
    Label *scope = frame.head, *end = scope->last;
    const Builder after(module_, end->next);
    for (size_t i = 0; i < end->parameters.size(); ++i) {
      Node* parameter = end->parameters[i];
      make_alias(parameter, frame.results.empty() ? module_.undefined(parameter->type) : after.load(frame.results[i]));
    }
    end->parameters = {};
    uint32_t depth = 0;
    for (tasks_.push_back({scope, false, 0}); !tasks_.empty();) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      lower_arm(frame, task);
      depth = std::max(depth, task.depth);
    }
    frame.added_depth += depth;
    if (!goes_on(scope)) {
      // Nothing reaches the End, but code follows it: an arm of its own holds the terminator.
      Node* last = terminator(scope);
      Label* always = Builder(module_, last).empty_if(module_.boolean(true));
      unlink(terminator(always));
      move_before(always->following, last, end);
      Builder(module_, end).jump(end);
    }
    dissolve(scope);
    changed_ = true;
  }

  static Label* next_exiting_if(Node* node) {
    for (; kind(node->op) != Kind::terminator; node = next_in_arm(node)) {
      if (node->op == Op::If && node->mark == 1) return as_label(node);
    }
    return nullptr;
  }

  // Whether the code has a value that could not leave a test of the flag.
  static bool defines_unmergeable(Node* first, const Node* stop) {
    for (Node* node = first; node != stop; node = next_in_arm(node)) {
      if (node->type != nullptr && !can_be_merged(node->type) && !is_remade(node)) return true;
    }
    return false;
  }

  void schedule_arms(Label* head, bool sets_flag, uint32_t depth) {
    head->mark = 0;
    tasks_.push_back({head, sets_flag, depth + 1});
    tasks_.push_back({head->following, sets_flag, depth + 1});
  }

  // Makes an arm run to its End where it left the scope.
  void lower_arm(Frame& frame, const Task& task) {
    Label* arm = task.arm;
    Label* const exit = frame.head->last;
    for (Label* test = next_exiting_if(arm->next); test != nullptr;) {
      Node* last = terminator(arm);
      if (next_code(test->last) == last && (jumps_to(last, arm->last) || jumps_to(last, exit))) {
        schedule_arms(test, task.sets_flag, task.depth);
        break;
      }
      const bool both_go_on = goes_on(test) && goes_on(test->following);
      Label* next = next_exiting_if(test->last->next);
      const bool may_nest = next == nullptr ||
                            (task.depth < limits::nested_exits && frame.added_depth < max_added_depth) ||
                            defines_unmergeable(test->last->next, next->last->next);
      if (!both_go_on && may_nest) {
        move_rest_into(test, arm);
        schedule_arms(test, task.sets_flag, task.depth);
        break;
      }
      schedule_arms(test, true, task.depth);
      test = exit_if_flag(test->last->next, frame);
      if (may_nest) continue;
      // The guard covers the code up to the next exit only, and is itself a test that both arms survive.
      target_of(terminator(test)) = test->last;
      move_before(terminator(test->following), test->last->next, next->last->next);
      has_escapes_ = true;
    }
    if (Node* last = terminator(arm); jumps_to(last, exit) && arm != frame.head) {
      const Builder builder(module_, last);
      if (task.sets_flag) builder.store(flag_of(frame), module_.boolean(true));
      jump_with_undefined(builder, arm->last);
      unlink(last);
    }
  }

  // Moves what follows an If in `arm` to the end of the If's only arm that goes on.
  void move_rest_into(Label* test, Label* arm) {
    Label* end = test->last;
    Label* survivor = goes_on(test) ? test : test->following;
    Node* last = terminator(arm);
    const Builder after(module_, arm->following);
    if (Node* joined = terminator(survivor); jumps_to(joined, end)) {
      bind_parameters(end, joined->from(0));
      unlink(joined);
      move_before(survivor->following, end->next, arm->following);
    } else {
      erase_between(end, arm->following);
      end->parameters = {};
      last = nullptr;
    }
    if (last == nullptr || !jumps_to(last, arm->last)) {
      jump_with_undefined(after, arm->last);
      return;
    }
    target_of(last) = end;
    end->parameters = module_.join(arm->last->parameters);
    for (Node*& parameter : end->parameters) parameter = module_.copy(parameter);
    after.jump(arm->last, end->parameters);
  }

  Module& module_;
  Function* function_;
  std::vector<Frame> frames_;
  std::vector<Task> tasks_;
  bool changed_ = false;
  bool has_escapes_ = false;
};

}  // namespace

bool lower_exits(Context& context, Function* function) {
  // What an exit carries shows only once the reader's temporaries are parameters.
  const bool has_promoted = context.module.has_temporaries && promote_temporaries(context, function);
  return ExitLowering(context.module, function).run() || has_promoted;
}

}  // namespace hone
