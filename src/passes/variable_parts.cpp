#include "passes/variable_parts.h"

#include "ir/limits.h"

namespace hone {
namespace {

using Fate = Part::Fate;

constexpr uint64_t max_split_elements = 256;
// Loads and stores of a whole become one for each part. Past this many in all, the variable stays.
constexpr uint64_t max_split_accesses = 1 << 14;

class PartFinder : public VariableParts {
 public:
  PartFinder(Context& context, uint16_t required_flags)
      : module_(context.module), required_flags_(required_flags), splits_pointers_(context.settings.legalizes_hlsl) {
    parts.reserve(128);
    events.reserve(1024);
    parts.push_back({});
  }

  void scan(Function* function, Nodes privates) {
    events.push_back({function});
    for (Node* variable : privates) add_variable(variable);
    for (Node* parameter : function->parameters) parameter->mark = 0;
    for (Node* node : Range(function->next, nullptr)) visit(node);
    for (Node* variable : privates) variable->mark = 0;
  }

  void decide() {
    uint64_t budget = allowance();
    for (uint32_t index = 1; index < parts.size(); ++index) {
      Part& part = parts[index];
      const bool is_inside = part.parent != 0 && parts[part.parent].fate != Fate::split;
      part.owner = is_inside ? parts[part.parent].owner : index;
      if (is_inside) part.fate = Fate::inside;
      if (part.parent == 0 && part.fate != Fate::memory && !can_afford(part, budget)) part.fate = Fate::memory;
      if (part.fate == Fate::value && part.first_child != 0) part.fate = Fate::split;
      part.begin = parts[part.root].begin;
      has_work |= part.parent == 0 && part.fate != Fate::memory;
    }
  }

  // A part whose first access is a store that comes before all the others, in their arm or around them,
  // lives from that store. Only the loops inside its life carry it.
  void measure_lives() {
    for_each_access([&](uint32_t position, Part& part, bool reads, bool) {
      if (part.first_access == 0) part.first_access = reads ? UINT32_MAX : position;
      part.last_access = position;
      if (reads) part.end = position;
    });
    for_each_access([&](uint32_t position, Part& part, bool, bool writes) {
      if (!writes || part.end == 0 || parts[part.root].variable->has(Flag::temporary)) return;
      if (position == part.first_access &&
          part.last_access < as_label(events[events[position].arm].node)->following->mark) {
        part.begin = position;
      }
      const uint32_t since = std::max(part.begin, std::exchange(part.last_store, position));
      for (uint32_t loop = events[position].loop; loop > since; loop = events[loop].loop) {
        const uint32_t loop_end = as_label(events[loop].node)->last->mark;
        carried.emplace_back(loop, static_cast<uint32_t>(&part - parts.data()));
        part.end = std::max(part.end, loop_end);
      }
    });
    std::ranges::sort(carried);
  }

 private:
  uint64_t allowance() const { return limits::growth_budget(events.size() - descriptions_); }

  static bool can_afford(const Part& root, uint64_t& budget) {
    const uint64_t accesses = uint64_t{root.whole_accesses} * root.part_count;
    const uint64_t cost = accesses + uint64_t{root.whole_crossings} * std::max(root.part_count, 1U) + root.crossings;
    if (accesses > max_split_accesses || (cost > budget && !root.variable->has(Flag::temporary))) return false;
    budget -= std::min(cost, budget);
    return true;
  }

  template <class Visit>
  void for_each_access(Visit visit) {
    for (uint32_t position = 1; position < events.size(); ++position) {
      const Node* node = events[position].node;
      if (node->op != Op::Load && node->op != Op::Store) continue;
      const uint32_t part = events[position].part;
      const Node* pointer = (*node)[0];
      const bool is_partial = is_access_chain(pointer->op) && pointer->size - 1 > parts[part].depth;
      for_each_value(part, [&](uint32_t value) {
        visit(position, parts[value], node->op == Op::Load || is_partial, node->op == Op::Store);
      });
    }
  }

  uint32_t position() const { return static_cast<uint32_t>(events.size()); }
  void add_event(Node* node, uint32_t part = 0) { events.push_back({node, part, arm_, loop_}); }
  static uint32_t part_of(const Node* operand) { return operand->mark; }

  void add_variable(Node* variable) {
    const auto index = static_cast<uint32_t>(parts.size());
    parts.push_back({.type = pointee(variable->type),
                     .root = index,
                     .parent = 0,
                     .depth = 0,
                     .variable = variable,
                     .begin = position(),
                     .constructs_before = constructs_});
    if (variable->has(Flag::decorated) && module_.find_decoration(variable, Decoration::Volatile) != nullptr)
      keep_whole(index);
    add_event(variable, variable->mark = index);
  }

  void keep_whole(uint32_t part) { parts[parts[part].root].fate = Fate::memory; }

  void split(uint32_t index) {
    if (parts[index].first_child != 0) return;
    const Part whole = parts[index];
    const auto count = static_cast<uint32_t>(element_count(whole.type));
    parts[index].first_child = static_cast<uint32_t>(parts.size());
    parts[whole.root].part_count += count;
    for (uint32_t i = 0; i < count; ++i)
      parts.push_back({.type = element_type(whole.type, i),
                       .root = whole.root,
                       .parent = index,
                       .depth = whole.depth + 1,
                       .constructs_before = whole.constructs_before});
  }

  bool can_split(const Type* type) const {
    return is_aggregate(type) && element_count(type) - 1 < max_split_elements && parts.size() < allowance();
  }

  // The part that a chain leads to or into.
  uint32_t follow(Node* chain) {
    if (const Node* base = (*chain)[0]; base->op != Op::Variable) {
      has_edited = true;
      module_.set_operands(chain, module_.join(base->from(0), chain->from(1)));
    }
    uint32_t part = part_of((*chain)[0]);
    Nodes indices = chain->from(1);
    if (is_kept_whole(part)) return part;
    for (; !indices.empty() && can_split(parts[part].type) && selects(indices[0], parts[part].type);
         indices = indices.subspan(1)) {
      split(part);
      part = parts[part].first_child + static_cast<uint32_t>(bits_of(indices[0]));
    }
    // A value has instructions for a constant column and for any component.
    const Type* type = parts[part].type;
    if (!indices.empty() && type->op != Op::TypeVector && !(type->op == Op::TypeMatrix && selects(indices[0], type))) {
      parts[part].fate = Fate::memory;
    }
    return part;
  }

  void add_access(Node* node, uint32_t part) {
    if ((mask_of(node, memory_operands_at(node)) & MemoryAccess::Volatile) != 0) keep_whole(part);
    if (node->op == Op::Store) {
      Part& root = parts[parts[part].root];
      const uint32_t opened = constructs_ - std::exchange(parts[part].constructs_before, constructs_);
      (is_aggregate(parts[part].type) ? root.whole_crossings : root.crossings) += std::min(opened, depth_);
    }
    if (is_aggregate(parts[part].type)) {
      ++parts[parts[part].root].whole_accesses;
      if (parts[part].type->has_variable_pointer && !splits_pointers_) keep_whole(part);
      // Members that were put together stay apart, so that no phi is of a whole struct.
      const Op source = (*node)[node->op == Op::Load ? 0 : 1]->op;
      if ((source == Op::CompositeInsert || source == Op::CompositeConstruct) &&
          parts[part].type->op == Op::TypeStruct && can_split(parts[part].type)) {
        split(part);
      }
    }
    add_event(node, part);
  }

  void add_label(Label* label) {
    if (label != label->head) arm_ = events[label->head->mark].arm, loop_ = events[label->head->mark].loop;
    if (label == label->head) ++constructs_, ++depth_;
    if (label->op == Op::End) --depth_;
    label->mark = position();
    add_event(label);
    if (label->op != Op::End) arm_ = label->mark;
    if (label->op == Op::Loop) loop_ = label->mark;
    for (Node* parameter : label->parameters) parameter->mark = 0;
  }

  void visit(Node* node) {
    resolve_operands(node);
    node->mark = 0;
    const uint32_t base = node->size > 0 ? part_of((*node)[0]) : 0;
    uint32_t first_escaping = 0;
    if (base != 0 && (node->op == Op::Load || node->op == Op::Store)) {
      add_access(node, base);
      first_escaping = 1;
    } else if (base != 0 && node->op == Op::CopyObject && node->type == (*node)[0]->type) {
      has_edited = true;
      return replace(node, (*node)[0]);
    } else if (base != 0 && is_access_chain(node->op)) {
      return add_event(node, node->mark = follow(node));
    } else if (node->op == Op::Variable) {
      if ((node->flags & required_flags_) == required_flags_) add_variable(node);
    } else if (is_label(node)) {
      add_label(as_label(node));
    } else if (node->op == Op::Jump) {
      add_event(node);
    } else if (is_debug(node)) {
      if (const uint32_t part = part_of(subject_of(node))) add_event(node, part), ++descriptions_;
      return;
    }
    for (const Node* operand : node->from(first_escaping)) {
      if (part_of(operand) != 0) [[unlikely]]
        keep_whole(part_of(operand));
    }
  }

  Module& module_;
  uint16_t required_flags_;
  bool splits_pointers_;  // HLSL copies structs of resources, which must come apart
  uint32_t arm_ = 0;
  uint32_t loop_ = 0;
  uint32_t descriptions_ = 0;  // among the events, which must change no decision
  uint32_t constructs_ = 0;    // opened so far
  uint32_t depth_ = 1;         // the function counts
};

}  // namespace

VariableParts find_variable_parts(Context& context, Function* function, uint16_t required_flags, Nodes privates) {
  PartFinder finder(context, required_flags);
  finder.scan(function, privates);
  finder.decide();
  if (finder.has_work) finder.measure_lives();
  return static_cast<VariableParts&&>(finder);
}

}  // namespace hone
