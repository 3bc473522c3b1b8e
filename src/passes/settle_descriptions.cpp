// Makes the last description of each variable, in the order of the text, true on every path.
//
// The passes leave a DebugValue where a variable changes. But a debugger such as RenderDoc takes the last one above
// the instruction, even from an arm that did not run. So after each label, a variable that the construct describes
// gets back its value from before, or is marked as gone where the paths may differ, unless a description follows
// anyway.
#include "passes/descriptions.h"
#include "passes/passes.h"

namespace hone {
namespace {

// A description's mark is its part, and a label's the number of descriptions above it.
class Settler {
 public:
  explicit Settler(Module& module) : module_(module) {}

  void run(Function* function) {
    for (Node* node : nodes_of(function)) {
      if (is_label(node)) node->mark = static_cast<uint32_t>(listed_.size());
      if (is_debug(node)) node->mark = part_of(node), listed_.push_back(node);
    }
    if (listed_.empty()) return;
    for (Node* node = function->next; node != function->last && module_.description_budget != 0;) {
      Node* next = node->next;
      if (is_label(node)) cross(as_label(node));
      if (node->op == Op::DebugValue) record(node);
      node = next;
    }
  }

 private:
  // Parts of one depth are equal or apart. A description at another depth starts a new epoch for the variable, in
  // which nothing is known of the others.
  struct State {
    const Node* description = nullptr;
    uint32_t epoch = 0;
  };
  // A variable in one call, or some member of it.
  struct Part {
    uint32_t whole;
    uint32_t first;                 // of a whole: its first description in `listed_`
    uint32_t depth = 0, epoch = 0;  // likewise, as of its latest
    uint32_t seen = 0;              // the last label that has dealt with it
    State holds = {}, shown = {};   // on the path here; in the text above
  };
  struct Frame {
    size_t log_size;
    const Label* arm;
    const Label* run;  // where the latest run of cases that fall into each other began
    bool has_empty_arm = false;
  };

  uint32_t part_of(const Node* description) {
    const auto find = [&](const Node* name, uint32_t within, std::optional<uint32_t> whole) {
      const auto [found, is_new] = numbers_.try_emplace({name, within}, static_cast<uint32_t>(parts_.size()));
      if (is_new) parts_.push_back({whole.value_or(found->second), static_cast<uint32_t>(listed_.size())});
      return found->second;
    };
    const auto [variable, call] = instance_of(module_, description);
    uint32_t part = find(variable, call != nullptr ? call->id : 0, std::nullopt);
    for (const Node* index : description->from(3)) part = find(index, part, parts_[part].whole);
    return part;
  }

  void record(const Node* description) {
    Part &part = parts_[description->mark], &whole = parts_[part.whole];
    if (std::exchange(whole.depth, description->size) != description->size) ++whole.epoch;
    log_.emplace_back(description->mark, part.holds);
    part.holds = part.shown = {description, whole.epoch};
  }

  // Null if it is not known.
  Node* value_in(const State& state, const Part& part) const {
    const bool is_known = state.description != nullptr && state.epoch == parts_[part.whole].epoch;
    return is_known ? resolve(subject_of(state.description)) : nullptr;
  }

  enum class Outcome : uint8_t { as_before, gone };

  // A variable that is first described inside the construct is local to its arm.
  void settle(Label* label, std::span<const Node* const> descriptions, Outcome outcome) {
    for (const Node* like : descriptions) {
      Part& part = parts_[like->mark];
      if (like->op != Op::DebugValue || parts_[part.whole].first >= label->head->mark ||
          std::exchange(part.seen, labels_) == labels_)
        continue;
      Node* value = outcome == Outcome::as_before ? value_in(part.holds, part) : nullptr;
      if (value == nullptr) value = module_.undefined(resolve(subject_of(like))->type);
      module_.spend_on_descriptions(weight_of(like));
      Node* description = module_.copy(like);
      subject_of(description) = value;
      description->mark = like->mark;
      if (value != value_in(part.shown, part) || follows_empty_arm_) {
        Location location = module_.locations[like->location];
        location.line = module_.locations[label->location].line;
        description->location = module_.add_location(location);
        insert_before(position_, description);
      }
      record(description);
    }
  }

  std::span<const Node* const> between(const Label* from, const Label* to) const {
    return std::span(listed_).subspan(from->mark, to->mark - from->mark);
  }

  void rewind(const Frame& frame) {
    for (; log_.size() > frame.log_size; log_.pop_back()) parts_[log_.back().first].holds = log_.back().second;
  }

  void cross(Label* label) {
    ++labels_;
    position_ = label->next;
    for (const Node* own = position_; is_debug(own); own = own->next) parts_[own->mark].seen = labels_;
    Label* head = label->head;
    follows_empty_arm_ = false;
    if (label == head) {
      frames_.push_back({log_.size(), head, head});
      if (head->op == Op::Loop) settle(label, between(head, head->last), Outcome::gone);
      return;
    }
    Frame& frame = frames_.back();
    follows_empty_arm_ = frame.has_empty_arm |= frame.arm->op != Op::Switch && is_empty(frame.arm);
    if (label->op == Op::End) {
      rewind(frame);
      frames_.pop_back();
      if (head->op != Op::If) return settle(label, between(head, label), Outcome::gone);
      for (const Label* arm : {head, head->following}) {
        if (goes_on(arm)) settle(label, between(arm, arm->following), Outcome::gone);
      }
      return settle(label, between(head, label), Outcome::as_before);
    }
    // What earlier cases have made unknown stays so while they fall into each other.
    if (jumps_to(label->previous, label)) {
      const auto fallen_through = between(std::exchange(frame.arm, label), label);
      for (const Node* description : fallen_through)
        log_.emplace_back(description->mark, std::exchange(parts_[description->mark].holds, {}));
      return settle(label, fallen_through, Outcome::gone);
    }
    rewind(frame);
    frame.arm = label;
    settle(label, between(std::exchange(frame.run, label), label), Outcome::as_before);
  }

  Module& module_;
  std::vector<const Node*> listed_;
  std::vector<Part> parts_;
  boost::unordered_flat_map<std::pair<const Node*, uint32_t>, uint32_t> numbers_;
  std::vector<std::pair<uint32_t, State>> log_;
  std::vector<Frame> frames_;
  Node* position_ = nullptr;
  uint32_t labels_ = 0;
  bool follows_empty_arm_ = false;  // which the writer leaves out with its descriptions, so `shown` may be wrong
};

}  // namespace

void settle_descriptions(Context& context, Function* function) {
  if (context.module.debug_set == nullptr) return;
  Settler(context.module).run(function);
  if (context.module.description_budget != 0) return;
  for (Node* node : nodes_of(function)) {
    if (is_debug(node)) unlink(node);
  }
}

}  // namespace hone
