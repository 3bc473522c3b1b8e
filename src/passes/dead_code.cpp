// Removes values, vector components, parameters and whole constructs that nothing observable needs.
//
// Everything starts dead. An instruction with an effect is live, and makes live the lanes that it reads of
// its operands and the construct around it. A live construct needs its condition, and each construct from
// which a jump leaves it. A live parameter needs its arguments.
#include "ir/calls.h"
#include "passes/descriptions.h"
#include "passes/passes.h"

namespace hone {
namespace {

// A node's mark holds the lanes that are needed of it, under the index of its `Site`. Anything that
// is not a plain vector has all lanes or none.
constexpr uint32_t lane_bits = max_lanes, all_lanes = (1 << lane_bits) - 1;
constexpr uint32_t max_split_members = 16;
constexpr uint32_t no_edge = UINT32_MAX;

class DeadCode {
 public:
  DeadCode(Context& context, Function* function) : context_(context), module_(context.module), function_(function) {
    sites_.reserve(256);
    work_.reserve(256);
  }

  bool run() {
    find_roots();
    while (!work_.empty()) {
      Node* node = prefetching(work_.back(), -look_ahead);
      work_.pop_back();
      propagate(node);
    }
    return sweep();
  }

 private:
  // A label, or one of its parameters. The nodes of a construct have the site of its head.
  struct Site {
    Label* label;
    uint32_t parent;  // of a head, the construct around it; of a parameter, its index
    uint32_t last_edge = no_edge;
  };
  struct Edge {
    Node* jump;
    uint32_t previous;
  };

  static uint32_t lanes(const Node* node) { return node->mark & all_lanes; }
  static bool is_live(const Node* node) { return lanes(node) != 0 || node->has(Flag::global); }
  Site& site(const Node* node) { return sites_[node->mark >> lane_bits]; }

  uint32_t add_site(Label* label, uint32_t parent) {
    sites_.push_back({label, parent});
    return static_cast<uint32_t>(sites_.size() - 1) << lane_bits;
  }

  void need(Node* node, uint32_t wanted = all_lanes) {
    if (node->has(Flag::global) || wanted == 0) return;
    if (lanes(node) != 0) node->flags |= Flag::shared;
    if ((wanted & ~node->mark) == 0) return;
    node->mark |= wanted;
    work_.push_back(node);
  }

  void add_parameters(Label* label) {
    for (uint32_t i = 0; i < label->parameters.size(); ++i) {
      label->parameters[i]->mark = add_site(label, i);
      label->parameters[i]->clear(Flag::shared);
    }
  }

  void find_roots() {
    uint32_t construct = add_site(function_, 0);
    function_->last->mark = add_site(function_->last, 0);
    add_parameters(function_);
    add_parameters(function_->last);
    for (Node* result : function_->last->parameters) need(result);
    for (Node* node : Range(function_->next, function_->last)) {
      resolve_operands(node);
      node->clear(Flag::shared);
      if (is_label(node)) {
        construct = cross(as_label(node), construct);
        continue;
      }
      node->mark = construct;
      if (node->op == Op::Jump) {
        Site& target = site(target_of(node));
        edges_.push_back({node, std::exchange(target.last_edge, static_cast<uint32_t>(edges_.size()))});
        if (target_of(node) == function_->last) need(site(node).label);
      } else if (kind(node->op) >= Kind::reader) {
        note_effect(node);
      }
    }
  }

  // Returns the construct that the nodes after the label are in.
  uint32_t cross(Label* label, uint32_t construct) {
    if (label == label->head) {
      for (Label* other = label; other != nullptr; other = other->following) other->mark = add_site(other, construct);
      loop_depth_ += label->op == Op::Loop ? 1 : 0;
    }
    add_parameters(label);
    if (label->op != Op::End) return label->head->mark & ~all_lanes;
    if (label->head->op == Op::Loop) {
      --loop_depth_;
      if (site(label).last_edge == no_edge) need(label->head);  // it never ends
    }
    return site(label->head).parent;
  }

  void note_effect(Node* node) {
    if (kind(node->op) == Kind::reader) {
      const Observation observation = context_.effects.observation(node);
      if (observation == Observation::is_volatile) need(node);
      // The loop may be waiting for another invocation.
      if (observation == Observation::coherent && loop_depth_ > 0) need(site(node).label);
    } else if (kind(node->op) >= Kind::effect && node->op != Op::Unreachable) {
      if (node->op != Op::FunctionCall || !context_.effects.of(as_function((*node)[0])).is_removable()) need(node);
    }
  }

  template <class Visit>
  void for_each_jump(const Label* label, Visit visit) {
    for (uint32_t edge = site(label).last_edge; edge != no_edge; edge = edges_[edge].previous) visit(edges_[edge].jump);
  }

  void propagate(Node* node) {
    if (is_label(node)) {
      const Label* head = as_label(node);
      if (head->op == Op::If || head->op == Op::Switch) need((*head)[0]);
      need(sites_[site(head).parent >> lane_bits].label);
      for_each_jump(head->last, [&](Node* jump) { need(site(jump).label); });
    } else if (node->op == Op::Parameter) {
      const auto [label, index, _] = site(node);
      if (label == function_) return;
      need(label->head);
      if (label->op != Op::End) need((*label)[index], lanes(node));
      for_each_jump(label, [&, index = index](Node* jump) { need((*jump)[index], lanes(node)); });
    } else {
      need(site(node).label);
      need_operands(node);
    }
  }

  static bool is_vector(const Node* node) { return is_plain_vector(node->type); }

  void need_operands(Node* node) {
    const Node& n = *node;
    const uint32_t wanted = lanes(node);
    if (n.op == Op::CompositeExtract && n.size == 2 && is_vector(n[0])) return need(n[0], 1U << literal_of(node, 1));
    if (n.type != nullptr && is_vector(node)) {
      switch (n.op) {
        case Op::CompositeInsert: {
          if (n.size != 3) break;
          const uint32_t inserted = 1U << literal_of(node, 2);
          if ((wanted & inserted) != 0) need(n[0]);
          return need(n[1], wanted & ~inserted & low_bits(n.type->shape.lanes));
        }
        case Op::VectorShuffle:
          if (!is_vector(n[0]) || !is_vector(n[1])) break;
          return need_shuffled(node);
        case Op::CompositeConstruct: {
          if (!std::ranges::all_of(n, is_plain, &Node::type)) break;
          uint32_t rest = wanted;
          for (Node* part : n) {
            const uint32_t count = part->type->shape.lanes;
            need(part, count == 1 ? (rest & 1) * all_lanes : rest & low_bits(count));
            rest >>= count;
          }
          return;
        }
        case Op::VectorTimesScalar:
        case Op::Select:
          for (Node* operand : n) need(operand, is_vector(operand) ? wanted : all_lanes);
          return;
        default:
          if (!traits(n.op).lanewise || kind(n.op) != Kind::pure) break;
          for (Node* operand : n) need(operand, wanted);
          return;
      }
    }
    for (Node* operand : n) need(operand);
  }

  void need_shuffled(const Node* shuffle) {
    uint32_t sources = 0;
    for (uint32_t lane = 0; lane + 2 < shuffle->size; ++lane) {
      const uint32_t source = literal_of(shuffle, lane + 2);
      if ((lanes(shuffle) >> lane & 1) != 0 && source != UINT32_MAX) sources |= 1U << source;
    }
    const uint32_t count = (*shuffle)[0]->type->shape.lanes;
    need((*shuffle)[0], sources & low_bits(count));
    need((*shuffle)[1], sources >> count);
  }

  // A label's parameters go last, once no jump needs them to tell which arguments stay.
  static void drop_arguments(Node* node, const Label* label) {
    node->size = keep_arguments(node->operands, label->parameters, is_live);
  }
  void drop_parameters(Label* label) {
    const uint32_t kept = keep_arguments(label->parameters.data(), label->parameters, is_live);
    changed_ |= kept != label->parameters.size();
    label->parameters = label->parameters.first(kept);
  }

  // Operands that are dead are those of which no lane is read.
  void forget_dead_operands(Node* node) {
    for (Node*& operand : *node) {
      operand = resolve(operand);
      if (!is_live(operand)) [[unlikely]]
        operand = module_.undefined(operand->type), changed_ = true;
    }
  }

  void drop_dead_lanes(Node* vector) {
    const auto is_damaged = [&](const Node* value) {
      return !is_live(value) || damaged_.contains(value) || is_partial_parameter(value);
    };
    const bool is_idle =
        vector->op == Op::CompositeInsert && vector->size == 3 && (lanes(vector) >> literal_of(vector, 2) & 1) == 0;
    if (module_.debug_set != nullptr && is_partial(vector) && (is_idle || std::ranges::any_of(*vector, is_damaged)))
      damaged_.insert(vector);
    forget_dead_operands(vector);
    if (!is_idle) return;
    replace(vector, (*vector)[1]);
    changed_ = true;
  }

  static bool is_partial(const Node* value) {
    return is_vector(value) && (~lanes(value) & low_bits(value->type->shape.lanes)) != 0;
  }
  static bool is_partial_parameter(const Node* value) {
    return value->op == Op::Parameter && !value->has(Flag::argument) && is_partial(value);
  }

  bool sweep() {
    for (Node* node : Range(function_->next, function_->last)) {
      if (is_label(node)) {
        sweep_label(as_label(node));
      } else if (node->op == Op::Jump) {
        drop_arguments(node, target_of(node));
        forget_dead_operands(node);
      } else if (is_debug(node)) {
        sweep_description(node);
      } else if (!is_live(node)) {
        if (node->op == Op::Unreachable) continue;
        unlink(node);
        changed_ = true;
      } else if (node->type != nullptr && is_vector(node)) {
        drop_dead_lanes(node);
      }
    }
    return changed_;
  }

  // A list that is not needed may be of members that are.
  bool split_description(Node* node) {
    const Node* list = subject_of(node);
    if (!is_list(list) || list->size > max_split_members ||
        std::ranges::none_of(*list, [](Node* member) { return is_live(resolve(member)); }))
      return false;
    for (uint32_t i = 0; i < list->size; ++i) {
      Node* member = module_.copy(node);
      subject_of(member) = operand(list, i);
      module_.append_operands(member, {module_.constant(module_.uint_type(), i)});
      insert_before(node, member);
      sweep_description(member);
    }
    unlink(node);
    return true;
  }

  void sweep_description(Node* node) {
    Node*& subject = subject_of(node);
    if (node->op == Op::DebugDeclare && !is_live(subject)) return unlink(node);
    if (!is_live(subject) && node->size == 3 && split_description(node)) return;
    if (Node* twin = is_live(subject) ? nullptr : salvage(subject, is_live)) subject = twin;
    if (damaged_.contains(subject) || is_partial_parameter(subject)) subject = module_.undefined(subject->type);
    forget_dead_operands(node);
  }

  void sweep_label(Label* label) {
    if (!is_live(label->head)) {
      Node* const after = label->last->next;
      for (Node* node = label->next; module_.debug_set != nullptr && node != label->last;) {
        Node* next = node->next;
        if (node->op == Op::DebugValue) mark_as_gone(module_, node), move_before(label, node, next);
        node = next;
      }
      erase_between(label->previous, after);
      label->next = after;
      changed_ = true;
      return;
    }
    if (label->op == Op::Loop || label->op == Op::Case) drop_arguments(label, label);
    if (label->op == Op::End && label->head->op == Op::Loop) drop_parameters(label->head);
    if (label->op != Op::Loop) drop_parameters(label);
  }

  Context& context_;
  Module& module_;
  Function* function_;
  std::vector<Site> sites_;
  std::vector<Edge> edges_;
  std::vector<Node*> work_;
  boost::unordered_flat_set<const Node*> damaged_;  // vectors whose dead lanes a debugger must not show
  uint32_t loop_depth_ = 0;
  bool changed_ = false;
};

}  // namespace

bool remove_dead_code(Context& context, Function* function) { return DeadCode(context, function).run(); }

bool remove_dead_code(Context& context) {
  const bool changed = on_each_function<remove_dead_code>(context);
  if (changed && context.module.functions.size() > 1) order_functions(context.module);
  context.has_use_counts = true;
  return changed;
}

LaneMasks needed_lanes(Context& context) {
  LaneMasks needed;
  remove_dead_code(context);
  for (Function* function : context.module.functions) {
    for (const Node* node : nodes_of(function)) {
      if (node->op == Op::Load && is_plain_vector(node->type)) needed[node] = node->mark & all_lanes;
    }
  }
  return needed;
}

}  // namespace hone
