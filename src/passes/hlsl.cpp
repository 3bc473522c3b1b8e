#include "passes/hlsl.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/builder.h"
#include "ir/error.h"
#include "ir/typing.h"

namespace hone {
namespace {

// Stands for a value that was stored through a pointer to another type. It does no harm if nothing reads it.
constexpr Op ill_typed = Op::Nop;

bool is_logical_pointer(const Type* type) {
  return type != nullptr && type->op == Op::TypePointer && !is_address(type);
}

bool differ_in_storage_at_most(const Type* a, const Type* b) {
  return a == b || (is_logical_pointer(a) && is_logical_pointer(b) && pointee(a) == pointee(b));
}

void repair_storage_class(Module& module, Node* node) {
  if (!is_access_chain(node->op) && node->op != Op::CopyObject) return;
  const Type* base = operand(node, 0)->type;
  if (is_logical_pointer(node->type) && is_logical_pointer(base) && storage_class(base) != storage_of(node))
    node->type = module.pointer_type(storage_class(base), pointee(node->type));
}

// The input that a value was loaded from, as a pointer at the builder's position.
Node* interpolant_of(const Builder& builder, Node* value) {
  Module& module = builder.module;
  const Node* load = value->op == Op::CompositeExtract ? operand(value, 0) : value;
  if (load->op != Op::Load || storage_of(operand(load, 0)) != StorageClass::Input) return nullptr;
  if (load == value) return operand(load, 0);
  std::vector<Node*> path{operand(load, 0)};
  for (const Node* index : value->from(1)) path.push_back(module.index(bits_of(index)));
  return builder.add(Op::AccessChain, module.pointer_type(StorageClass::Input, value->type), path);
}

bool interpolates_value(const Node* node) {
  return (node->op == Op::GlslInterpolateAtCentroid || node->op == Op::GlslInterpolateAtSample ||
          node->op == Op::GlslInterpolateAtOffset) &&
         !is_pointer(operand(node, 0)->type);
}

class Inspector {
 public:
  explicit Inspector(Module& module)
      : module_(module),
        has_variable_pointers_(module.has(Capability::VariablePointers) ||
                               module.has(Capability::VariablePointersStorageBuffer)),
        has_variable_handles_(module.has(Capability::BindlessTextureNV)) {}

  std::string run() {
    for (Function* function : module_.functions) {
      for (Node* node : nodes_of(function)) {
        if (!is_debug(node)) inspect(node);
      }
    }
    return std::move(first_);
  }

 private:
  // Whether a value of this type can neither be held in a variable nor be chosen at run time.
  bool holds_resource(const Type* type) {
    if (is_handle(type)) return !has_variable_handles_;
    if (is_logical_pointer(type)) return !has_variable_pointers_;
    if (!is_aggregate(type)) return type->op == Op::TypeRuntimeArray;
    if (const auto known = known_.find(type); known != known_.end()) return known->second;
    const bool holds = std::ranges::any_of(type->from(0).first(type->op == Op::TypeStruct ? type->size : 1),
                                           [&](Node* part) { return holds_resource(as_type(part)); });
    return known_[type] = holds;
  }

  bool is_illegal_variable(const Node* node) {
    if (node->op != Op::Variable) return false;
    const Type* type = pointee(node->type);
    if (storage_of(node) == StorageClass::Function || storage_of(node) == StorageClass::Private)
      return holds_resource(type);
    while (is_array(type)) type = element_type(type, 0);
    return storage_of(node) == StorageClass::UniformConstant && type->op == Op::TypeStruct && holds_resource(type);
  }

  void report(const Node* node, std::string_view what) {
    if (first_.empty())
      first_ = module_.name(node).empty() ? std::string(what) : fmt::format("{} ({:?})", what, module_.name(node));
    if (!loops_.empty())
      loops_.back()->control = (loops_.back()->control & ~LoopControl::DontUnroll) | LoopControl::Unroll;
  }

  void inspect_choice(const Node* value) {
    if (holds_resource(value->type)) report(value, "a resource is chosen at run time");
  }

  void inspect(Node* node) {
    if (node->op == Op::Loop) loops_.push_back(as_label(node));
    if (node->op == Op::End && as_label(node)->head->op == Op::Loop) loops_.pop_back();
    if (is_label(node) && !node->has(Flag::global)) {
      for (const Node* parameter : as_label(node)->parameters) inspect_choice(parameter);
    }
    if (node->op == Op::Select) inspect_choice(node);
    if (interpolates_value(node)) report(node, "what is interpolated is not an input");
    resolve_operands(node);
    for (const Node* value : *node) {
      if (value->op == ill_typed) report(value, "a value is stored through a pointer to another type");
      if (!is_illegal_variable(value)) continue;
      report(value, storage_of(value) == StorageClass::UniformConstant ? "a binding is a struct of resources"
                                                                       : "a resource stays in a variable");
    }
  }

  Module& module_;
  const bool has_variable_pointers_, has_variable_handles_;
  boost::unordered_flat_map<const Type*, bool> known_;
  std::vector<Label*> loops_;
  std::string first_;
};

}  // namespace

bool forgive_hlsl(Module& module, Node* node) {
  const Node* first = node->size > 0 ? (*node)[0] : node;
  if (node->op == Op::FunctionCall) {
    return first->op == Op::Function && node->type == (*first->type)[0] &&
           std::ranges::all_of(node->from(1), is_value) &&
           std::ranges::equal(node->from(1), first->type->from(1), differ_in_storage_at_most, &Node::type, as_type);
  }
  if (node->op == Op::Store && is_logical_pointer(first->type) && is_value((*node)[1])) {
    (*node)[1] = module.make_global(ill_typed, pointee(first->type));
  }
  repair_storage_class(module, node);
  return type_error(node) == nullptr;
}

void repair_storage_classes(Module& module, Function* function) {
  for (Node* node : nodes_of(function)) {
    resolve_operands(node);
    const char* error = type_error(node);
    if (error != nullptr && (node->op == Op::FunctionCall || !forgive_hlsl(module, node)))
      reject("cannot legalize: a pointer of another storage class reaches Op{}, and {}", grammar(node->op).name, error);
  }
}

bool repair_interpolants(Context& context, Function* function) {
  bool changed = false;
  for (Node* node : nodes_of(function)) {
    if (!interpolates_value(node)) continue;
    if (Node* input = interpolant_of(Builder(context.module, node), operand(node, 0)))
      (*node)[0] = input, changed = true;
  }
  return changed;
}

// Bindings never change, so it does not matter where the copy is made.
bool bypass_resource_copies(Context& context, Function* function) {
  const auto source_of = [](const Node* store) {
    const Node* load = operand(store, 1);
    Node* source = load->op == Op::Load ? operand(load, 0) : nullptr;
    const bool is_binding =
        source != nullptr && source->op == Op::Variable && storage_of(source) == StorageClass::UniformConstant;
    return is_binding && is_array(load->type) ? source : nullptr;
  };
  // Null for a local with any other use than such copies, loads, and chains that are only loaded.
  boost::unordered_flat_map<const Node*, Node*> sources;
  const auto local_of = [](Node* pointer) {
    for (pointer = resolve(pointer); is_access_chain(pointer->op);) pointer = operand(pointer, 0);
    return pointer->op == Op::Variable && !pointer->has(Flag::global) ? pointer : nullptr;
  };
  for (const Node* node : nodes_of(function)) {
    if (is_debug(node) || node->op == Op::Load || is_access_chain(node->op)) continue;
    for (Node* value : *node) {
      const Node* local = local_of(value);
      if (local == nullptr) continue;
      Node* source = node->op == Op::Store && operand(node, 0) == local ? source_of(node) : nullptr;
      if (Node*& known = sources.try_emplace(local, source).first->second; known != source) known = nullptr;
    }
  }
  const auto bypass_of = [&](Node* local) { return sources.contains(local) ? sources[local] : nullptr; };
  bool changed = false;
  for (Node* node : nodes_of(function)) {
    if (node->op != Op::Load && node->op != Op::Store && !is_access_chain(node->op)) continue;
    Node* source = bypass_of(operand(node, 0));
    if (source == nullptr) continue;
    node->op == Op::Store ? unlink(node) : void((*node)[0] = source);
    changed = true;
  }
  if (changed) repair_storage_classes(context.module, function);
  return changed;
}

std::string find_illegal(Context& context) { return Inspector(context.module).run(); }

void require_no_calls(const Module& module) {
  for (Function* function : module.functions) {
    for (const Node* node : nodes_of(function)) {
      if (node->op != Op::FunctionCall) continue;
      fail(Fault::limit_exceeded,
           "cannot inline {:?}: the result would be too large or too deep, or would choose between resources",
           module.name(operand(node, 0)));
    }
  }
}

}  // namespace hone
