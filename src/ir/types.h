// Questions about types and constants.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "ir/node.h"

namespace hone {

inline bool is_type(const Node* node) {
  return grammar(node->op).category == OpCategory::type_declaration || node->op == Op::TypeNodePayloadArrayAMDX;
}

inline bool is_value(const Node* node) { return node->type != nullptr && node->op != Op::Function; }

inline bool is_pointer(const Type* type) {
  return type != nullptr && (type->op == Op::TypePointer || type->op == Op::TypeUntypedPointerKHR);
}
inline StorageClass storage_class(const Type* pointer) { return StorageClass{literal_of(pointer, 0)}; }

inline bool takes_stores(StorageClass storage) {
  return storage != StorageClass::Input && storage != StorageClass::UniformConstant &&
         storage != StorageClass::PushConstant;
}

// Null for an untyped pointer.
inline Type* pointee(const Type* pointer) { return pointer->size > 1 ? as_type((*pointer)[1]) : nullptr; }

inline bool is_address(const Type* type) {
  return is_pointer(type) && storage_class(type) == StorageClass::PhysicalStorageBuffer;
}
inline bool is_array(const Type* type) { return type->op == Op::TypeArray || type->op == Op::TypeRuntimeArray; }
inline bool is_aggregate(const Type* type) { return type->op == Op::TypeArray || type->op == Op::TypeStruct; }

// Images, samplers and the like: values that can be neither stored nor chosen between.
inline bool is_handle(const Type* type) {
  return type->op == Op::TypeImage || type->op == Op::TypeSampler || type->op == Op::TypeSampledImage ||
         type->op == Op::TypeAccelerationStructureKHR;
}

inline bool is_cooperative_matrix(const Type* type) {
  return type->op == Op::TypeCooperativeMatrixKHR || type->op == Op::TypeCooperativeMatrixNV;
}

// Whether a phi that really chooses may have the type.
inline bool can_be_merged(const Type* type) {
  return !type->storage_only && !is_handle(type) && type->op != Op::TypeVoid;
}

// Whether more ways may lead to a label, so that its parameters really choose.
inline bool can_gain_edges(const Label* label) {
  return std::ranges::all_of(label->parameters, can_be_merged, &Node::type);
}

// A conversion with a rounding mode may have no use but stores.
inline bool is_only_for_storing(const Node* value) { return value->op == Op::FConvert && value->has(Flag::decorated); }

// A scalar or a vector that the evaluator and the rules understand.
inline bool is_plain(const Type* type) { return type->shape.kind != ScalarKind::none; }
// The same, where the module may also do arithmetic on it and choose it.
inline bool is_computable(const Type* type) { return is_plain(type) && !type->storage_only; }
inline bool is_plain_vector(const Type* type) { return is_plain(type) && type->shape.lanes > 1; }
inline bool is_scalar(const Type* type, ScalarKind kind) { return type->shape.kind == kind && type->shape.lanes == 1; }
inline Type* scalar_type(Type* type) { return type->op == Op::TypeVector ? as_type((*type)[0]) : type; }
inline bool is_signed(Type* type) { return literal_of(scalar_type(type), 1) != 0; }

// The words that a literal of a scalar type takes.
inline size_t literal_words(const Type* type) { return type->shape.width > 32 ? 2 : 1; }

// The operands of an OpTypeImage.
inline Dim dim_of(const Type* image) { return Dim{literal_of(image, 1)}; }
inline bool is_arrayed(const Type* image) { return literal_of(image, 3) != 0; }
inline ImageFormat format_of(const Type* image) { return ImageFormat{literal_of(image, 6)}; }

// An image that is sampled, as opposed to a storage image.
inline bool is_texture(const Type* type) {
  return type != nullptr &&
         (type->op == Op::TypeSampledImage || (type->op == Op::TypeImage && literal_of(type, 5) == 1));
}

// The number of parts of a composite; 0 where only the device or the pipeline knows it.
inline uint64_t element_count(const Type* type) {
  switch (type->op) {
    case Op::TypeVector:
    case Op::TypeMatrix: return literal_of(type, 1);
    case Op::TypeArray: return (*type)[1]->op == Op::Constant ? bits_of((*type)[1]) : 0;
    case Op::TypeStruct: return type->size;
    default: return 0;
  }
}

// Null if the type has no parts, or is a struct with too few.
inline Type* element_type(const Type* type, uint64_t index) {
  switch (type->op) {
    case Op::TypeStruct: return index < type->size ? as_type((*type)[index]) : nullptr;
    case Op::TypeVector:
    case Op::TypeMatrix:
    case Op::TypeArray:
    case Op::TypeRuntimeArray:
    case Op::TypeVectorIdEXT:
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV:
    case Op::TypeNodePayloadArrayAMDX: return as_type((*type)[0]);
    default: return nullptr;
  }
}

// Whether an index is a constant that names one of a composite's parts.
inline bool selects(const Node* index, const Type* composite) {
  return index->op == Op::Constant && bits_of(index) < element_count(composite);
}

// A composite whose operands are its parts, one each.
inline bool is_list(const Node* node) {
  return (node->op == Op::CompositeConstruct || node->op == Op::ConstantComposite) &&
         node->size == element_count(node->type);
}

// Specialization constants are not constants. Scalars and plain vectors are never ConstantNull.
inline bool is_constant(const Node* node) {
  return node->op == Op::Constant || node->op == Op::ConstantComposite || node->op == Op::ConstantNull;
}

inline int64_t signed_value(const Node* constant) {
  return sign_extend(bits_of(constant), constant->type->shape.width);
}

inline std::optional<Lanes> lanes_of(const Node* node) {
  if (!is_constant(node) || !is_plain(node->type)) return std::nullopt;
  Lanes lanes{node->type->shape};
  if (node->op == Op::Constant) lanes.bits[0] = bits_of(node);
  for (uint32_t i = 0; i < node->size; ++i) {
    if ((*node)[i]->op != Op::Constant) return std::nullopt;
    lanes.bits[i] = bits_of((*node)[i]);
  }
  return lanes;
}

// The two conditions that must both have `outcome` for this one to: those of an And or an Or, or of a Select that
// short-circuits like one.
inline std::optional<std::array<Node*, 2>> conjuncts_of(const Node* condition, bool outcome) {
  if (condition->op == (outcome ? Op::LogicalAnd : Op::LogicalOr))
    return std::array{operand(condition, 0), operand(condition, 1)};
  if (condition->op != Op::Select) return std::nullopt;
  const Node* shortcut = operand(condition, outcome ? 2 : 1);
  if (shortcut->op != Op::Constant || (bits_of(shortcut) != 0) == outcome) return std::nullopt;
  return std::array{operand(condition, 0), operand(condition, outcome ? 1 : 2)};
}

// The bits of a scalar constant, or of a vector of equal ones.
inline std::optional<uint64_t> splat_of(const Node* node) {
  if (node->op == Op::Constant) return bits_of(node);
  if (node->op != Op::ConstantComposite || !is_plain(node->type)) return std::nullopt;
  for (const Node* lane : *node) {
    if (lane->op != Op::Constant || lane != (*node)[0]) return std::nullopt;
  }
  return bits_of((*node)[0]);
}

}  // namespace hone
