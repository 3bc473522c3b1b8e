#include "ir/escapes.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/builder.h"

namespace hone {
namespace {

// A pointer that walks on from element to element is followed back this far, so that remaking it costs no more.
constexpr uint32_t max_pointer_steps = 8;

bool walks(const Node* pointer) {
  return pointer->op == Op::PtrAccessChain || pointer->op == Op::InBoundsPtrAccessChain;
}

bool points_into_aggregate(const Node* pointer) {
  for (uint32_t budget = max_pointer_steps; budget > 0; --budget, pointer = operand(pointer, 0)) {
    if (!walks(pointer) && !is_access_chain(pointer->op) && pointer->op != Op::CopyObject) return false;
    if (pointer->size > (walks(pointer) ? 2 : 1)) return true;
  }
  return false;
}

// Each value's mark is the number of its arm, and a parameter's `previous` is its label.
class Router {
 public:
  explicit Router(Module& module) : module_(module) {}

  void run(Function* function) {
    for (Node* node : nodes_of(function)) {
      resolve_operands(node);
      if (node->op == Op::NonSemantic && drop_stranded_remark(node)) continue;
      if (is_label(node) && node != as_label(node)->head) leave_arm();
      for (Node*& operand : *node) {
        if (!is_visible(operand)) [[unlikely]]
          operand = route(operand, node);
      }
      if (is_label(node)) {
        enter(as_label(node));
      } else if (!open_.empty()) {
        node->mark = open_.back();
      }
    }
  }

 private:
  struct Arm {
    Label* label;
    bool is_open;
  };

  static constexpr uint32_t function_arm = 1;

  bool is_visible(const Node* value) const { return arms_[value->mark].is_open; }

  // Only non-semantic instructions may use such a result, so it cannot travel. A remark on it goes, and is out of sight
  // in turn.
  bool drop_stranded_remark(Node* remark) const {
    for (const Node* subject : *remark) {
      if (subject->op != Op::NonSemantic || is_visible(subject)) continue;
      remark->mark = subject->mark;
      unlink(remark);
      return true;
    }
    return false;
  }

  void leave_arm() {
    arms_[open_.back()].is_open = false;
    open_.pop_back();
  }

  void enter(Label* label) {
    if (label->op != Op::End) {
      open_.push_back(static_cast<uint32_t>(arms_.size()));
      arms_.push_back({label, true});
    }
    for (Node* parameter : label->parameters)
      parameter->mark = open_.empty() ? 0 : open_.back(), parameter->previous = label;
  }

  Node* route(Node* value, Node* user) {
    if (is_debug(user)) return module_.undefined(value->type);
    // The operands of a Case are read at its Switch.
    Node* place = is_label(user) ? as_label(user)->head : user;
    // What is remade comes after its operands. A copy serves for as long as it is in sight, or a chain of values that
    // each use the last twice would double with every link.
    const auto is_missing = [&](Node* part) {
      if (is_visible(part)) return false;
      const auto found = brought_.find(part);
      return found == brought_.end() || !is_visible(found->second);
    };
    for (pending_.push_back(value); !pending_.empty();) {
      Node* next = pending_.back();
      if (is_missing(next) && is_remade(next) && std::ranges::any_of(*next, is_missing)) {
        std::ranges::copy_if(*next, std::back_inserter(pending_), is_missing);
        continue;
      }
      pending_.pop_back();
      if (is_missing(next)) brought_.insert_or_assign(next, bring(next, place));
    }
    return brought_.at(value);
  }

  Node* bring(Node* value, Node* place) {
    const Builder builder(module_, place);
    if (is_variable(value->op)) {
      move_before(arms_[function_arm].label->next, value, value->next);
      value->mark = function_arm;
      return value;
    }
    Node* brought = nullptr;
    if (is_remade(value)) {
      brought = builder.insert(module_.copy(value));
      for (Node*& operand : *brought) {
        if (!is_visible(operand)) operand = brought_.at(operand);
      }
    } else {
      brought = builder.load(temporary_for(value));
      brought->flags |= value->flags & Flag::non_uniform;
    }
    brought->mark = open_.back();
    return brought;
  }

  Node* temporary_for(Node* value) {
    Node*& temporary = temporaries_[value];
    if (temporary == nullptr) {
      temporary = Builder(module_, arms_[function_arm].label->next).temporary(value);
      const Node* definition = value->op == Op::Parameter ? value->previous : value;
      Builder(module_, definition->next).store(temporary, value);
    }
    return temporary;
  }

  Module& module_;
  std::vector<Arm> arms_{{nullptr, true}};  // the first stands for the globals
  std::vector<uint32_t> open_;
  std::vector<Node*> pending_;
  boost::unordered_flat_map<Node*, Node*> brought_;  // the latest copy of each value
  boost::unordered_flat_map<Node*, Node*> temporaries_;
};

}  // namespace

bool is_remade(const Node* value) {
  const Type* type = value->type;
  if (type == nullptr) return false;
  if (is_address(type) || (type->has_variable_pointer && walks(value))) return points_into_aggregate(value);
  if (type->storage_only && !type->opaque) return traits(value->op).signature == Signature::conversion;
  if (!type->opaque) return is_only_for_storing(value);
  if (value->op == Op::Load) return storage_of(operand(value, 0)) == StorageClass::UniformConstant;
  return kind(value->op) <= Kind::guarded && value->op != Op::Parameter && value->op != Op::Select;
}

void route_escaping_values(Module& module, Function* function) { Router(module).run(function); }

}  // namespace hone
