// Splits variables and turns their parts into values. This is hone's one SSA builder.
//
// A walk in order keeps each part's current value, and a log to undo what an arm did. A jump notes the
// parts that have changed since its target's construct began and are still live there. Where the jumps
// to a label disagree, the label gets a parameter. A loop gets one, on entry, for each part it changes.
#include <ranges>

#include "ir/builder.h"
#include "passes/descriptions.h"
#include "passes/passes.h"
#include "passes/variable_parts.h"

namespace hone {
namespace {

using Fate = Part::Fate;

class Promoter {
 public:
  Promoter(Module& module, VariableParts found)
      : module_(module), found_(std::move(found)), parts_(found_.parts), slots_(parts_.size()) {}

  // The Private variables are the first roots.
  void run(Function* function, Nodes privates) {
    std::ranges::transform(declare_as_locals(module_, function, privates), slots_.begin() + 1,
                           [](Node* declaration) { return Slot{.declaration = declaration}; });
    for (position_ = 1; position_ + 1 < found_.events.size(); ++position_) {
      const Event& event = found_.events[position_];
      Node* node = event.node;
      if (node->op == Op::Jump) {
        if (target_of(node) != function->last) add_edge(node);
      } else if (is_label(node)) {
        node == as_label(node)->head ? open(as_label(node)) : join(as_label(node));
      } else if (!found_.is_kept_whole(event.part)) {
        rewrite(node, parts_[event.part].owner, function);
      }
    }
    // Until now, accesses have read their pointers' operands.
    for (Node* pointer : obsolete_) unlink(pointer);
  }

 private:
  struct Slot {
    Node* value = nullptr;        // null is undefined
    uint32_t seen = 0;            // the last jump that listed it
    Node* declaration = nullptr;  // of a root: its first DebugDeclare
    bool is_described = false;
  };
  struct Change {
    uint32_t part;
    uint32_t position;
    Node* before;
  };
  struct Edge {
    Node* jump;
    uint32_t first_value;  // in `edge_values_`, for the first `count` of its label's parts
    uint32_t count;
  };
  // What is known of a label before the walk reaches it.
  struct Join {
    uint32_t scanned = 0;
    std::vector<uint32_t> parts;
    std::vector<Edge> edges;
  };
  struct Frame {
    size_t log_size;
    Join to_case, to_end;
  };

  Node* or_undefined(Node* value, uint32_t part) {
    return value != nullptr ? value : module_.undefined(parts_[part].type);
  }
  Node* get(uint32_t part) { return or_undefined(slots_[part].value, part); }
  void set(uint32_t part, Node* value) { log_.push_back({part, position_, std::exchange(slots_[part].value, value)}); }
  Node* parameter_for(uint32_t part) {
    return module_.make_parameter(parts_[part].type, parts_[parts_[part].root].variable->flags);
  }

  std::span<const std::pair<uint32_t, uint32_t>> carried_by(const Label* loop) const {
    const auto loop_of = [](const auto& pair) { return pair.first; };
    return {std::ranges::lower_bound(found_.carried, loop->mark, {}, loop_of),
            std::ranges::upper_bound(found_.carried, loop->mark, {}, loop_of)};
  }

  // While a construct is open, the `part` of its head's event is the index of its frame.
  Frame& frame_of(const Label* label) { return frames_[found_.events[label->head->mark].part]; }

  void open(Label* head) {
    found_.events[head->mark].part = depth_;
    if (depth_++ == frames_.size()) frames_.emplace_back();
    Frame& frame = frame_of(head);
    frame.log_size = log_.size();
    frame.to_case.scanned = frame.to_end.scanned = position_;
    if (head->op != Op::Loop) return;
    parameters_.clear(), arguments_.clear();
    for (const auto& [_, part] : carried_by(head)) {
      arguments_.push_back(get(part));
      set(part, parameters_.emplace_back(parameter_for(part)));
      describe(part, parameters_.back(), head->next);
    }
    if (parameters_.empty()) return;
    module_.append_operands(head, arguments_);
    head->parameters = module_.join(head->parameters, parameters_);
  }

  void add_edge(Node* jump) {
    const Label* target = target_of(jump);
    if (target->op == Op::Loop) {
      arguments_.clear();
      for (const auto& [_, part] : carried_by(target)) arguments_.push_back(get(part));
      if (!arguments_.empty()) module_.append_operands(jump, arguments_);
      return;
    }
    Join& join = target->op == Op::End ? frame_of(target).to_end : frame_of(target).to_case;
    for (const uint32_t part : join.parts) slots_[part].seen = position_;
    for (const auto& change : std::views::reverse(log_)) {
      if (change.position < join.scanned) break;
      const uint32_t part = change.part;
      if (parts_[part].end > target->mark && std::exchange(slots_[part].seen, position_) != position_)
        join.parts.push_back(part);
    }
    join.scanned = position_;
    join.edges.push_back({jump, static_cast<uint32_t>(edge_values_.size()), static_cast<uint32_t>(join.parts.size())});
    for (const uint32_t part : join.parts) edge_values_.push_back(slots_[part].value);
  }

  void join(Label* label) {
    Frame& frame = frame_of(label);
    for (; log_.size() > frame.log_size; log_.pop_back()) slots_[log_.back().part].value = log_.back().before;
    if (label->op == Op::Else) return;
    if (label->op == Op::End) --depth_;
    Join& join = label->op == Op::End ? frame.to_end : frame.to_case;
    if (label->op == Op::Case) join.edges.push_back({label, 0, 0});  // the entry from the Switch

    // A part that an edge does not list has the value from before the construct.
    const auto value_on = [&](const Edge& edge, size_t i) {
      return i < edge.count ? edge_values_[edge.first_value + i] : slots_[join.parts[i]].value;
    };
    merged_.clear();
    for (uint32_t i = 0; i < join.parts.size(); ++i) {
      const Node* before = slots_[join.parts[i]].value;
      if (std::ranges::any_of(join.edges, [&](const Edge& edge) { return value_on(edge, i) != before; }))
        merged_.push_back(i);
    }
    if (!merged_.empty()) {
      for (const Edge& edge : join.edges) {
        arguments_.clear();
        for (const uint32_t i : merged_) arguments_.push_back(or_undefined(value_on(edge, i), join.parts[i]));
        module_.append_operands(edge.jump, arguments_);
      }
      parameters_.clear();
      for (const uint32_t i : merged_) {
        set(join.parts[i], parameters_.emplace_back(parameter_for(join.parts[i])));
        describe(join.parts[i], parameters_.back(), label->next);
      }
      label->parameters = module_.join(label->parameters, parameters_);
    }
    join.parts.clear();
    join.edges.clear();
    join.scanned = position_;
  }

  void rewrite(Node* node, uint32_t part, Function* function) {
    switch (node->op) {
      case Op::Variable: return declare(node, part, function);
      case Op::Load: return rewrite_load(node, part);
      case Op::Store: return rewrite_store(node, part);
      case Op::DebugDeclare:
      case Op::DebugValue: return rewrite_declaration(node, part);
      default: break;
    }
    const Part& owner = parts_[part];
    if (owner.fate != Fate::memory) return obsolete_.push_back(node);
    // The chain now starts at the part's own variable.
    node->operands += owner.depth;
    node->size -= owner.depth;
    (*node)[0] = owner.variable;
    node->type = module_.pointer_type(StorageClass::Function, pointee(node->type));
  }

  void declare(Node* variable, uint32_t root, Function* function) {
    const bool is_local = !variable->has(Flag::global);
    const Builder builder(module_, is_local ? variable : function->next);
    make_variables(builder, root);
    if (Node* initializer = initializer_of(variable)) {
      store_part(builder, root, initializer);
      describe(root, initializer, builder.position);
    }
    if (is_local) obsolete_.push_back(variable);
  }

  void make_variables(const Builder& builder, uint32_t index) {
    Part& part = parts_[index];
    if (part.fate == Fate::memory) part.variable = builder.variable(part.type, parts_[part.root].variable->flags);
    if (part.fate != Fate::split) return;
    for (uint32_t i = 0; i < element_count(part.type); ++i) make_variables(builder, part.first_child + i);
  }

  Node* load_part(const Builder& builder, uint32_t index) {
    const Part& part = parts_[index];
    if (part.fate == Fate::value) return get(index);
    if (part.fate == Fate::memory) return builder.load(part.variable);
    const std::span<Node*> members = module_.allocate<Node*>(element_count(part.type));
    for (uint32_t i = 0; i < members.size(); ++i) members[i] = load_part(builder, part.first_child + i);
    return builder.add(Op::CompositeConstruct, part.type, members);
  }

  void store_part(const Builder& builder, uint32_t index, Node* value) {
    const Part& part = parts_[index];
    if (part.fate == Fate::value) return set(index, value);
    if (part.fate == Fate::memory) return void(builder.store(part.variable, value));
    for (uint32_t i = 0; i < element_count(part.type); ++i) {
      const Part& member = parts_[part.first_child + i];
      if (member.fate == Fate::value && member.end == 0) continue;
      store_part(builder, part.first_child + i, is_list(value) ? operand(value, i) : builder.extract(value, i));
    }
  }

  // The indices that an access has left after reaching its part: a column, a component, or both.
  Nodes inner_indices(const Node* access, uint32_t part) const {
    const Node* pointer = (*access)[0];
    return pointer->op == Op::Variable ? Nodes() : pointer->from(1 + parts_[part].depth);
  }

  static Node* extract(const Builder& builder, Node* composite, Node* index) {
    if (selects(index, composite->type)) return builder.extract(composite, static_cast<uint32_t>(bits_of(index)));
    return builder.add(Op::VectorExtractDynamic, element_type(composite->type, 0), {composite, index});
  }

  Node* insert(const Builder& builder, Node* composite, Nodes indices, Node* object) {
    if (indices.empty()) return object;
    if (indices.size() > 1)
      object = insert(builder, extract(builder, composite, indices[0]), indices.subspan(1), object);
    if (!selects(indices[0], composite->type))
      return builder.add(Op::VectorInsertDynamic, composite->type, {composite, object, indices[0]});
    return builder.add(Op::CompositeInsert, composite->type,
                       {object, composite, module_.literal(static_cast<uint32_t>(bits_of(indices[0])))});
  }

  void rewrite_load(Node* load, uint32_t part) {
    if (parts_[part].fate == Fate::memory) return;
    const Builder builder(module_, load);
    Node* value = load_part(builder, part);
    for (Node* index : inner_indices(load, part)) {
      value = extract(builder, value, index);
      value->flags |= load->flags & Flag::relaxed;
    }
    replace(load, value);
  }

  void rewrite_store(Node* store, uint32_t part) {
    if (parts_[part].fate == Fate::memory) return describe(part, get(part), store);  // as gone
    const Builder builder(module_, store);
    Node* value = operand(store, 1);
    if (const Nodes indices = inner_indices(store, part); !indices.empty()) {
      value = insert(builder, get(part), indices, value);
      value->flags |= parts_[parts_[part].root].variable->flags & Flag::relaxed;
    }
    store_part(builder, part, value);
    describe(part, value, store);
    unlink(store);
  }

  // As the copies of an unrolled loop do.
  bool repeats(const Node* declaration, const Node* earlier) const {
    return instance_of(module_, declaration) == instance_of(module_, earlier);
  }

  // From here on, each new value of the variable is described in its place.
  void rewrite_declaration(Node* node, uint32_t part) {
    if (node->op == Op::DebugDeclare && parts_[part].parent == 0 && subject_of(node)->op == Op::Variable &&
        module_.description_budget != 0) {
      node->mark = position_;
      if (slots_[part].declaration == nullptr) {
        slots_[part].declaration = node;
      } else if (!repeats(node, slots_[part].declaration)) {
        std::erase_if(aliases_[part],
                      [&](const Node* alias) { return repeats(node, alias) || !is_within_call(module_, node, alias); });
        aliases_[part].push_back(node);
      }
      found_.for_each_value(part, [&](uint32_t value) {
        if (slots_[value].value == nullptr) return;
        describe(node, value, slots_[value].value, node);
        slots_[part].is_described = true;
      });
    }
    obsolete_.push_back(node);
  }

  void describe(uint32_t part, Node* value, Node* position) {
    const uint32_t root = parts_[part].root;
    Node* declaration = slots_[root].declaration;
    if (declaration == nullptr || module_.description_budget == 0) return;
    // A variable that is first set in an arm must not pass for one that is local to it.
    if (!std::exchange(slots_[root].is_described, true) &&
        (is_label(found_.events[position_].node) ||
         found_.events[declaration->mark].arm != found_.events[position_].arm))
      describe(declaration, root, module_.undefined(parts_[root].type),
               declaration->mark != 0 ? declaration : found_.events[0].node->next);
    describe(declaration, part, value, position);
    if (const auto found = aliases_.find(root); found != aliases_.end()) {
      for (const Node* alias : found->second) {
        if (is_within_call(module_, position, alias)) describe(alias, part, value, position);
      }
    }
  }

  void describe(const Node* declaration, uint32_t part, Node* value, Node* position) {
    std::vector<uint32_t> path;
    for (; parts_[part].parent != 0; part = parts_[part].parent)
      path.insert(path.begin(), part - parts_[parts_[part].parent].first_child);
    hone::describe(module_, declaration, path, value, position);
  }

  Module& module_;
  VariableParts found_;
  std::vector<Part>& parts_;
  std::vector<Slot> slots_;                                                // by part
  boost::unordered_flat_map<uint32_t, std::vector<const Node*>> aliases_;  // by root: callees' declarations of it
  std::vector<Change> log_;
  std::vector<Frame> frames_;
  uint32_t depth_ = 0;
  uint32_t position_ = 0;
  std::vector<Node*> edge_values_, parameters_, arguments_, obsolete_;
  std::vector<uint32_t> merged_;
};

bool promote(Context& context, Function* function, uint16_t required_flags, Nodes privates) {
  VariableParts found = find_variable_parts(context, function, required_flags, privates);
  if (!found.has_work) return found.has_edited;
  Promoter(context.module, std::move(found)).run(function, privates);
  return true;
}

bool is_private(const Node* node) { return node->op == Op::Variable && storage_of(node) == StorageClass::Private; }

using Variables = boost::unordered_flat_set<const Node*>;

// Adds the function's Private variables to `claimed`, and lists those that were not in it, in order of use.
std::vector<Node*> claim_privates(Function* function, Variables& claimed) {
  std::vector<Node*> privates;
  for (const Node* node : nodes_of(function)) {
    if (is_debug(node)) continue;
    for (Node* operand : *node) {
      operand = resolve(operand);
      if (is_private(operand) && claimed.insert(operand).second) privates.push_back(operand);
    }
  }
  return privates;
}

}  // namespace

bool promote_locals(Context& context, Function* function) { return promote(context, function, 0, {}); }

// A Private variable that only entry points use is, in effect, a local of each.
bool promote_variables(Context& context) {
  Module& module = context.module;
  module.has_temporaries = false;
  if (std::ranges::none_of(module.variables, is_private)) return on_each_function<promote_locals>(context);
  bool changed = false;
  Variables claimed;
  for (Function* function : module.functions) {
    if (function->is_entry_point) continue;
    changed |= promote_locals(context, function);
    claim_privates(function, claimed);
  }
  for (Function* function : module.functions) {
    if (!function->is_entry_point) continue;
    const std::vector<Node*> privates = claim_privates(function, claimed);
    changed |= promote(context, function, 0, privates);
    for (const Node* variable : privates) claimed.erase(variable);
  }
  return changed;
}

bool promote_temporaries(Context& context, Function* function) {
  return promote(context, function, Flag::temporary, {});
}

}  // namespace hone
