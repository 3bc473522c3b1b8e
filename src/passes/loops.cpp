// Moves work out of loops: invariant values and loads, and the loads and stores of an accumulator.
//
// Only the loop's own arm is looked at, since code under a branch may never run. A load moves if the first
// iteration is certain to reach it. Where just the loop's entry test stands in the way, the loop is put
// under a copy of that test. Inner loops go first, so a value can leave a whole nest.
#include "analysis/speculation.h"
#include "ir/builder.h"
#include "passes/descriptions.h"
#include "passes/passes.h"
#include "passes/peel.h"
#include "rules/trip_count.h"

namespace hone {
namespace {

// Each value that leaves a loop holds a register all through it.
constexpr uint32_t max_hoisted = 32;
constexpr size_t max_accumulators = 8;
constexpr uint32_t max_accumulator_loop_size = 1024;
constexpr uint32_t max_entry_test_size = 8;

// A value's mark is its position, so it is invariant in a loop with a later one. An End's is its depth.
class Loops {
 public:
  Loops(Context& context, Function* function)
      : context_(context),
        module_(context.module),
        effects_(context.effects),
        function_(function),
        lost_stores_(module_, function) {}

  bool run() {
    std::vector<uint32_t> outermost;  // by depth: that of the outermost construct that a jump so far leaves
    for (Node* node = function_; node != function_->last;) {
      Node* next = walk_on(node);
      if (node->op == Op::Loop && peel_loop(context_, as_label(node))) changed_ = true, next = node->next;
      if (node != function_ && node->op != Op::End && !is_debug(node)) node->mark = ++position_;
      if (node->op == Op::End) {
        Label* head = as_label(node)->head;
        const uint32_t left = outermost.back();
        outermost.pop_back();
        outermost.back() = std::min(outermost.back(), left);
        if (left < node->mark) outermost_left_[head] = left;
        if (head->op == Op::Loop) optimize(head, node->mark);
      } else if (is_label(node) && node == as_label(node)->head) {
        outermost.push_back(as_label(node)->last->mark = static_cast<uint32_t>(outermost.size()));
      } else if (kind(node->op) == Kind::terminator && (node->op != Op::Jump || target_of(node)->op == Op::End)) {
        outermost.back() = std::min(outermost.back(), node->op == Op::Jump ? target_of(node)->mark : 0);
      }
      if (is_label(node)) {
        for (Node* parameter : as_label(node)->parameters) parameter->mark = ++position_;
      }
      node = next;
    }
    return changed_;
  }

 private:
  // How sure the first iteration is to get somewhere.
  enum class Reach : uint8_t { certain, past_entry_test, uncertain };
  struct Move {
    Node* node;
    bool needs_guard;
    uint32_t mark = 0;  // to be given back if it stays after all
  };

  // Whether something inside a finished construct leaves the one at `depth`, which is around it.
  bool leaves(const Label* head, uint32_t depth) const {
    const auto found = outermost_left_.find(head);
    return found != outermost_left_.end() && found->second <= depth;
  }

  bool is_invariant(Node* value) const { return resolve(value)->mark < loop_->mark; }

  bool is_invariant_load(const Node* load) {
    const Access access = effects_.access(load);
    if (access.observation != Observation::plain) return false;
    const Root* root = access.place->root;
    if (root->never_changes()) return true;
    const PlaceSet::Item* write = effects_.of_loop(loop_).writes.find(context_.places, access.place);
    if (write != nullptr) context_.remarks.kept(load, access.place, write->place, write->cause);
    return write == nullptr;
  }

  // Whether a guard can repeat what comes before the test.
  bool can_guard(const ExitTest& test) {
    if (context_.settings.for_size || loop_->has(Flag::settled) || !is_empty(test.exit_arm())) return false;
    if (!can_gain_edges(loop_->last)) return false;
    uint32_t size = 0;
    for (const Node* node = next_code(loop_); node != test.head; node = next_code(node)) {
      const bool repeats =
          kind(node->op) <= Kind::guarded || (node->op == Op::Load && effects_.observation(node) == Observation::plain);
      if (!repeats || rounds_invariant_value(node) || ++size > max_entry_test_size) return false;
    }
    return true;
  }

  void plan_instruction(Node* node, Reach reach) {
    if (node->op == Op::Store) {
      if (reach != Reach::uncertain && is_invariant((*node)[0]) && stores_.size() < max_accumulators) {
        stores_.push_back({node, reach != Reach::certain});
      }
      return;
    }
    const bool is_load = is_read(node);
    if ((kind(node->op) > Kind::guarded && !is_load) || moves_.size() == max_hoisted) return;
    // A condition that stays by its branch sets a flag. Kept over the loop it is a mask, and costs more to test.
    if (!is_load && node->type->op == Op::TypeBool) return;
    if (!std::ranges::all_of(*node, [&](Node* value) { return is_invariant(value); })) return;
    if (is_load ? !is_invariant_load(node) : effects_.samples_aliased_texture(node)) return;
    const bool is_free = is_speculatable(effects_, node);
    if (!is_free && (reach == Reach::uncertain || is_cooperative_matrix(node->type))) return;
    // What is planned to move already counts as standing just before the loop.
    const uint32_t planned = loop_->mark - 1;
    const auto is_guarded = [&](Node* value) { return resolve(value)->mark == planned && was_guarded(resolve(value)); };
    const bool needs_guard = (!is_free && reach != Reach::certain) || std::ranges::any_of(*node, is_guarded);
    moves_.push_back({node, needs_guard, std::exchange(node->mark, planned)});
  }

  bool was_guarded(const Node* value) const {
    return std::ranges::any_of(moves_, [&](const Move& move) { return move.node == value && move.needs_guard; });
  }

  // Lists what could move, and returns the entry test if some of it would need a guard.
  std::optional<ExitTest> plan(uint32_t depth) {
    std::optional<ExitTest> entry_test;
    Reach reach = Reach::certain;
    for (Node* node = loop_->next; node != loop_->last;) {
      if (!is_label(node)) {
        plan_instruction(node, reach);
        if (kind(node->op) == Kind::effect && !is_write(node) && effects_.of_loop(loop_).may_exit)
          reach = Reach::uncertain;
        node = node->next;
        continue;
      }
      const std::optional<ExitTest> test = as_exit_test(node, loop_);
      const bool is_first_test = test && reach == Reach::certain && is_empty(test->other_arm());
      const bool may_leave = is_first_test ? !passes_at_first(module_, loop_, *test)
                                           : leaves(as_label(node), depth) || effects_.of_loop(loop_).may_exit;
      if (may_leave) reach = is_first_test && can_guard(*test) ? Reach::past_entry_test : Reach::uncertain;
      if (may_leave && reach == Reach::past_entry_test) entry_test = test;
      node = as_label(node)->last->next;
    }
    return entry_test;
  }

  // The loop's accesses of a store's place, if nothing else in it may touch that place.
  std::vector<Node*> accesses_like(const Node* store) {
    const Access access = effects_.access(store);
    const Place* place = access.place;
    const Pool pool = place->root->pool;
    const bool is_apt = place->root->is_own() || pool == Pool::workgroup ||
                        (pool == Pool::device && !effects_.has_observable_helpers());
    if (!is_apt || place->type == nullptr || !is_computable(place->type)) return {};
    std::vector<Node*> accesses;
    for (Node* node : nodes_of(loop_)) {
      if (!effects_.touches_memory(node)) continue;
      if (node->op == Op::Load || node->op == Op::Store) {
        const Access other = effects_.access(node);
        if (other.place == place && other.observation == Observation::plain && other.operands == 0 &&
            !(is_write(node) && is_only_for_storing(stored_value(node)))) {
          accesses.push_back(node);
        } else if (context_.places.may_overlap(other.place, place)) {
          return {};
        }
        continue;
      }
      Summary summary;
      effects_.add(node, summary);
      if (summary.reads.find(context_.places, place) != nullptr ||
          summary.writes.find(context_.places, place) != nullptr)
        return {};
    }
    return accesses;
  }

  void keep_in_register(const Node* store, const std::vector<Node*>& accesses) {
    Node* pointer = operand(store, 0);
    const Nodes operands = module_.join(store->from(2));
    const Builder before(module_, loop_), after(module_, loop_->last->next);
    Node* variable = before.variable(operand(store, 1)->type);
    // The first iteration is certain to store, so only a load needs the value from before.
    if (std::ranges::any_of(accesses, is_read)) {
      Node* first = before.add(Op::Load, pointee(variable->type), {pointer});  // the pointer may be untyped
      module_.append_operands(first, operands);
      first->flags |= pointer->flags & Flag::non_uniform;
      first->mark = loop_->mark;
      before.store(variable, first);
    }
    Node* last = after.load(variable);
    module_.append_operands(after.store(pointer, last), operands);
    variable->mark = last->mark = loop_->mark;
    for (Node* access : accesses) {
      context_.remarks.removed(access, effects_.access(access).place, "leaves its loop: the value stays in a register");
      if (access->op == Op::Store) lost_stores_.describe(access);
      (*access)[0] = variable;
      access->size = static_cast<uint32_t>(memory_operands_at(access));
    }
  }

  // Puts the loop in one arm of a copy of its entry test.
  void guard(const ExitTest& test) {
    Cloner& cloner = context_.cloner;
    Label* end = loop_->last;
    for (uint32_t i = 0; i < loop_->size; ++i) cloner.map(loop_->parameters[i], operand(loop_, i));
    const Node* before = loop_->previous;
    cloner.clone(loop_->next, test.head, loop_);
    for (Node* node : Range(before->next, loop_)) node->mark = loop_->mark;
    Label* head = Builder(module_, loop_).empty_if(cloner.mapped((*test.head)[0]));
    Node *skip = terminator(test.exits_if_true ? head : head->following),
         *done = terminator(test.exits_if_true ? head->following : head);
    module_.set_operands(skip, terminator(test.exit_arm())->from(0));
    for (Node*& value : *skip) value = cloner.mapped(value);
    cloner.forget();
    move_before(done, loop_, end->next);
    head->last->parameters = std::exchange(end->parameters, module_.join(end->parameters));
    for (Node*& parameter : end->parameters) parameter = module_.copy(parameter);
    module_.set_operands(done, end->parameters);
    if (const auto found = outermost_left_.find(loop_); found != outermost_left_.end())
      outermost_left_.emplace(head, uint32_t{found->second});
    for (Node* parameter : head->last->parameters) parameter->mark = loop_->mark;
    loop_->flags |= Flag::settled;
  }

  void optimize(Label* loop, uint32_t depth) {
    loop_ = loop;
    moves_.clear(), stores_.clear();
    const std::optional<ExitTest> entry_test = plan(depth);
    std::vector<std::vector<Node*>> accumulators;
    const bool may_accumulate = !stores_.empty() && position_ - loop->mark <= max_accumulator_loop_size &&
                                !leaves(loop, depth - 1) && !effects_.of_loop(loop).may_exit;
    bool is_guarded = std::ranges::any_of(
        moves_, [](const Move& move) { return move.needs_guard && is_read(move.node) && !move.node->type->opaque; });
    for (const Move& store : stores_) {
      accumulators.push_back(may_accumulate ? accesses_like(store.node) : std::vector<Node*>());
      is_guarded |= !accumulators.back().empty() && store.needs_guard;
    }
    if (is_guarded && entry_test && depth < limits::grown_nesting) {
      // What the guard repeats is older than the guard if it moves as well.
      for (const Move& move : moves_) {
        if (!move.needs_guard) hoist(move.node);
      }
      std::erase_if(moves_, [](const Move& move) { return !move.needs_guard; });
      guard(*entry_test);
    } else {
      is_guarded = false;
    }
    for (const Move& move : moves_) {
      if (move.needs_guard && !is_guarded) {
        move.node->mark = move.mark;
      } else {
        hoist(move.node);
      }
    }
    for (size_t i = 0; i < stores_.size(); ++i) {
      const Node* store = stores_[i].node;
      if (accumulators[i].empty() || !is_invariant((*store)[0]) || (stores_[i].needs_guard && !is_guarded)) continue;
      keep_in_register(store, accumulators[i]);
      changed_ = context_.wants_another_round = true;
    }
  }

  void hoist(Node* node) {
    if (is_read(node) && !node->type->opaque)
      context_.remarks.removed(node, effects_.access(node).place, "leaves its loop, which does not change it");
    move_before(loop_, node, node->next);
    changed_ = true;
  }

  Context& context_;
  Module& module_;
  Effects& effects_;
  Function* function_;
  LostStores lost_stores_;
  boost::unordered_flat_map<const Label*, uint32_t> outermost_left_;  // for the constructs that leave any
  uint32_t position_ = 0;
  Label* loop_ = nullptr;
  std::vector<Move> moves_, stores_;
  bool changed_ = false;
};

}  // namespace

bool optimize_loops(Context& context, Function* function) { return Loops(context, function).run(); }

}  // namespace hone
