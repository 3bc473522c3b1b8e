#include "passes/hlsl.h"

#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/builder.h"
#include "ir/error.h"
#include "ir/typing.h"
#include "passes/descriptions.h"

namespace hone {
namespace {

// Stands for a value that was stored through a pointer to another type. It does no harm if nothing reads it.
constexpr Op ill_typed = Op::Nop;
constexpr uint32_t max_converted_parts = 4096;

bool is_logical_pointer(const Type* type) {
  return type != nullptr && type->op == Op::TypePointer && !is_address(type);
}

// An argument may point into a buffer, at a type with a layout, where the parameter says Function and has none.
bool can_stand_for(const Type* a, const Type* b) {
  return a == b || (is_logical_pointer(a) && is_logical_pointer(b) && match_logically(pointee(a), pointee(b)));
}

void repair_pointer(Module& module, Node* node) {
  if (!is_access_chain(node->op) && node->op != Op::CopyObject) return;
  const Type* base = operand(node, 0)->type;
  if (!is_logical_pointer(node->type) || !is_logical_pointer(base)) return;
  Type* type = type_at(pointee(base), node->from(1));
  if (type != nullptr && match_logically(type, pointee(node->type)))
    node->type = module.pointer_type(storage_class(base), type);
}

// The value as another type that is alike but for its layout; null if it is not, or past the budget.
Node* convert(const Builder& builder, Node* value, Type* type, uint32_t& budget) {
  if (value->type == type) return value;
  const uint64_t count = element_count(type);
  if (!is_aggregate(type) || type->op != value->type->op || count != element_count(value->type) || count == 0 ||
      count > budget)
    return nullptr;
  budget -= static_cast<uint32_t>(count);
  std::vector<Node*> parts;
  for (uint32_t i = 0; i < count; ++i) {
    if (parts.emplace_back(convert(builder, builder.extract(value, i), element_type(type, i), budget)) == nullptr)
      return nullptr;
  }
  return builder.add(Op::CompositeConstruct, type, parts);
}

// Makes a load or a store of a whole aggregate fit a pointer that has been given another layout.
bool repair_access(Module& module, Node* node) {
  if ((node->op != Op::Load && node->op != Op::Store) || !is_logical_pointer((*node)[0]->type)) return false;
  const Builder builder(module, node);
  uint32_t budget = max_converted_parts;
  Type* stored = pointee((*node)[0]->type);
  Node* value = node->op == Op::Load
                    ? convert(builder, builder.add(Op::Load, stored, node->from(0)), node->type, budget)
                    : convert(builder, (*node)[1], stored, budget);
  if (value == nullptr) return false;
  node->op == Op::Load ? replace(node, value) : void((*node)[1] = value);
  return true;
}

// The input that a value was loaded from, as a pointer at the builder's position.
Node* interpolant_of(const Builder& builder, Node* value) {
  Module& module = builder.module;
  const Node* load = value->op == Op::CompositeExtract ? operand(value, 0) : value;
  if (load->op != Op::Load || storage_of(operand(load, 0)) != StorageClass::Input) return nullptr;
  if (load == value) return operand(load, 0);
  if (pointee(operand(load, 0)->type) == nullptr) return nullptr;
  std::vector<Node*> path{operand(load, 0)};
  for (const Node* index : value->from(1)) path.push_back(module.index(bits_of(index)));
  return builder.add(Op::AccessChain, module.pointer_type(StorageClass::Input, value->type), path);
}

bool interpolates_value(const Node* node) {
  return (node->op == Op::GlslInterpolateAtCentroid || node->op == Op::GlslInterpolateAtSample ||
          node->op == Op::GlslInterpolateAtOffset) &&
         !is_pointer(operand(node, 0)->type);
}

// An atomic names its image by a pointer. While that is a local's, the image's value stands in for it, which promotion
// can follow to the binding.
bool repair_texel_pointer(const Builder& builder, Node*& image) {
  const Node* old = image = resolve(image);
  if (is_logical_pointer(image->type) && is_own_memory(image)) {
    image = builder.load(image);
  } else if (image->op == Op::Load && is_handle(image->type) &&
             storage_of(operand(image, 0)) == StorageClass::UniformConstant) {
    image = operand(image, 0);
  }
  return image != old;
}

// Where an image instruction has an Offset, which Vulkan allows only in a gather: the indices of its mask and of it.
std::optional<std::pair<size_t, size_t>> find_offset(const Node* node) {
  if (grammar(node->op).category != OpCategory::image || std::string_view(grammar(node->op).name).ends_with("Gather"))
    return std::nullopt;
  const auto at = static_cast<size_t>(std::ranges::find(*node, Op::Literal, &Node::op) - node->begin());
  const uint32_t mask = mask_of(node, at);
  const size_t offset =
      at + 1 + std::popcount(mask & (ImageOperands::Offset - 1)) + ((mask & ImageOperands::Grad) != 0 ? 1 : 0);
  if ((mask & ImageOperands::Offset) == 0 || (mask & ImageOperands::ConstOffset) != 0 || offset >= node->size)
    return std::nullopt;
  return std::pair(at, offset);
}

bool repair_offset(Module& module, Node* node) {
  const auto found = find_offset(node);
  if (!found || !is_constant(operand(node, found->second))) return false;
  (*node)[found->first] =
      module.literal(mask_of(node, found->first) ^ (ImageOperands::Offset | ImageOperands::ConstOffset));
  return true;
}

class Inspector {
 public:
  explicit Inspector(Module& module)
      : module_(module),
        has_variable_pointers_(module.has(Capability::VariablePointers) ||
                               module.has(Capability::VariablePointersStorageBuffer)),
        has_variable_handles_(module.has(Capability::BindlessTextureNV)) {}

  Findings run() {
    for (Function* function : module_.functions) {
      for (Node* node : nodes_of(function)) {
        if (!is_debug(node)) inspect(node);
        if (is_debug(node) && resolve(subject_of(node))->op == ill_typed) mark_as_gone(module_, node);
      }
    }
    return std::move(found_);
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
    if (is_own_memory(node)) return holds_resource(type);
    while (is_array(type)) type = element_type(type, 0);
    return storage_of(node) == StorageClass::UniformConstant && type->op == Op::TypeStruct && holds_resource(type);
  }

  void hint_unrolling() {
    if (!loops_.empty())
      loops_.back()->control = (loops_.back()->control & ~LoopControl::DontUnroll) | LoopControl::Unroll;
  }

  void report(const Node* node, std::string_view what) {
    if (found_.illegal.empty())
      found_.illegal =
          module_.name(node).empty() ? std::string(what) : std::format("{} ({:?})", what, module_.name(node));
    hint_unrolling();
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
    if (node->op == Op::ImageTexelPointer && !is_pointer((*node)[0]->type))
      report(node, "the image of an atomic is not a binding");
    if (find_offset(node)) found_.has_variable_offsets = true, hint_unrolling();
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
  Findings found_;
};

}  // namespace

bool forgive_hlsl(Module& module, Node* node) {
  const Node* first = node->size > 0 ? (*node)[0] : node;
  if (node->op == Op::FunctionCall) {
    return first->op == Op::Function && node->type == (*first->type)[0] &&
           std::ranges::all_of(node->from(1), is_value) &&
           std::ranges::equal(node->from(1), first->type->from(1), can_stand_for, &Node::type, as_type);
  }
  if (node->op == Op::Store && is_logical_pointer(first->type) && is_value((*node)[1])) {
    (*node)[1] = module.make_global(ill_typed, pointee(first->type));
  }
  repair_pointer(module, node);
  return type_error(node) == nullptr;
}

void repair_storage_classes(Module& module, Function* function) {
  for (Node* node : nodes_of(function)) {
    resolve_operands(node);
    const char* error = type_error(node);
    if (error != nullptr &&
        (node->op == Op::FunctionCall || (!repair_access(module, node) && !forgive_hlsl(module, node))))
      reject("cannot legalize: a pointer of another storage class reaches Op{}, and {}", grammar(node->op).name, error);
  }
}

bool repair_operands(Context& context, Function* function) {
  bool changed = false;
  for (Node* node : nodes_of(function)) {
    changed |= repair_offset(context.module, node);
    if (node->op == Op::ImageTexelPointer) changed |= repair_texel_pointer(Builder(context.module, node), (*node)[0]);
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
    pointer = base_of(resolve(pointer));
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

Findings inspect_hlsl(Module& module) { return Inspector(module).run(); }

void require_no_calls(const Module& module) {
  for (Function* function : module.functions) {
    for (const Node* node : nodes_of(function)) {
      if (node->op != Op::FunctionCall) continue;
      fail(Fault::limit_exceeded,
           "cannot inline {:?}: the result would be too large or too deep, would choose between resources, or would "
           "lose what a parameter says of its memory",
           module.name(operand(node, 0)));
    }
  }
}

}  // namespace hone
