// Moves a value into the one arm that uses it, so that the other paths do not compute it.
//
// Walks backwards, so each value's users have found their arms by the time it is met. Nothing moves into
// a loop, nor towards an instruction that looks at other invocations, which must have computed it too.
#include "analysis/speculation.h"
#include "passes/descriptions.h"
#include "passes/passes.h"

namespace hone {
namespace {

// How many levels a value moves, or its uses are apart, at most.
constexpr uint32_t max_distance = 8;

// A value's mark is the innermost arm that holds all of its uses so far; 0 before the first.
class Sinker {
 public:
  explicit Sinker(Context& context) : context_(context) {}

  bool run(Function* function) {
    bool has_branches = false;
    for (Node* node : nodes_of(function)) {
      node->mark = 0;
      has_branches |= node->op == Op::If || node->op == Op::Switch;
    }
    if (!has_branches) return false;
    uint32_t arm = open(function, 0);
    for (Node* node = function->last->previous; node != function;) {
      Node* previous = walk_back(node);
      resolve_operands(node);
      if (is_label(node)) {
        arm = cross(as_label(node), arm);
      } else if (is_debug(node)) {
        descriptions_.emplace_back(node, arm);
      } else {
        visit(node, arm);
      }
      node = previous;
    }
    for (const auto& [description, described_in] : descriptions_) redescribe(description, described_in);
    return !moved_.empty();
  }

 private:
  struct Arm {
    Label* label;  // known once the walk has come to it
    uint32_t parent;
    uint32_t depth;
  };
  static constexpr uint32_t pinned = UINT32_MAX;

  uint32_t open(Label* label, uint32_t parent) {
    arms_.push_back({label, parent, arms_[parent].depth + 1});
    return static_cast<uint32_t>(arms_.size() - 1);
  }

  // Returns the arm that the nodes before the label are in.
  uint32_t cross(Label* label, uint32_t arm) {
    if (label->op == Op::End) return open(nullptr, arm);
    arms_[arm].label = label;
    const uint32_t parent = arms_[arm].parent;
    for (Node* value : *label) use(value, parent);
    return label == label->head ? parent : open(nullptr, parent);
  }

  uint32_t common_arm(uint32_t a, uint32_t b) const {
    for (uint32_t budget = 2 * max_distance; a != b; --budget) {
      if (budget == 0 || a == pinned || b == pinned) return pinned;
      arms_[a].depth > arms_[b].depth ? a = arms_[a].parent : b = arms_[b].parent;
    }
    return a;
  }

  void use(Node* value, uint32_t arm) {
    if (!value->has(Flag::global) && value->op != Op::Parameter)
      value->mark = value->mark == 0 ? arm : common_arm(value->mark, arm);
  }

  bool sees_others(const Node* node) const {
    return kind(node->op) == Kind::convergent || (kind(node->op) == Kind::effect && !is_write(node)) ||
           has_implicit_lod(context_.module, node);
  }

  bool can_move(const Node* node) const {
    if (is_cooperative_matrix(node->type)) return false;
    // Cheap integer work saves next to nothing in an arm, where a driver can no longer share it with later code.
    if (node->op != Op::Load && node->type->op == Op::TypeInt && speculation_cost(node) <= 1) return false;
    if (node->op != Op::Load) return kind(node->op) <= Kind::guarded && !context_.effects.samples_aliased_texture(node);
    const Access access = context_.effects.access(node);
    const Root* root = access.place->root;
    return access.observation == Observation::plain && root->never_changes();
  }

  // The innermost arm on the way from `home` to `wanted` that is in no further loop. An empty arm is no
  // block, and stays so.
  uint32_t destination(uint32_t home, uint32_t wanted) const {
    if (wanted == pinned || arms_[wanted].depth > arms_[home].depth + max_distance) return home;
    uint32_t found = home;
    for (uint32_t arm = wanted; arms_[arm].depth > arms_[home].depth; arm = arms_[arm].parent) {
      const Label* label = arms_[arm].label;
      if (label->op == Op::Loop) found = home;
      if (found == home && label->op != Op::Loop && label->op != Op::Scope && !is_empty(label)) found = arm;
    }
    return found;
  }

  void visit(Node* node, uint32_t arm) {
    if (node->mark != 0 && node->mark != arm) {
      if (const uint32_t target = destination(arm, node->mark); target != arm && !sees_others(node) && can_move(node)) {
        move_before(arms_[target].label->next, node, node->next);
        moved_.emplace(node, arm = target);
      }
    }
    if (sees_others(node)) arm = pinned;
    for (Node* value : *node) use(value, arm);
  }

  // Outside the arm that it moved to, a value is gone. If the variable has no other, it is back in there.
  void redescribe(Node* description, uint32_t arm) {
    Node* value = subject_of(description);
    const auto found = moved_.find(value);
    if (found == moved_.end() || common_arm(arm, found->second) == found->second) return;
    if (counts_.empty()) {
      for (const auto& [other, _] : descriptions_) ++counts_[instance_of(context_.module, other)];
    }
    if (counts_[instance_of(context_.module, description)] == 1)
      insert_before(value->next, context_.module.copy(description));
    mark_as_gone(context_.module, description);
  }

  Context& context_;
  std::vector<Arm> arms_{Arm{}};
  boost::unordered_flat_map<const Node*, uint32_t> moved_;
  std::vector<std::pair<Node*, uint32_t>> descriptions_;
  boost::unordered_flat_map<Instance, uint32_t> counts_;
};

}  // namespace

bool sink_values(Context& context, Function* function) { return Sinker(context).run(function); }

}  // namespace hone
