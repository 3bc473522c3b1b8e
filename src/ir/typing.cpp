#include "ir/typing.h"

#include <algorithm>

#include "ir/module.h"

namespace hone {
namespace {

const char* unless(bool holds, const char* error) { return holds ? nullptr : error; }

// Numbers that are not plain, such as cooperative matrices, take part in arithmetic unexamined.
bool may_be(const Type* type, ScalarKind kind) {
  return type->shape.kind == kind || (!is_plain(type) && !type->opaque && !is_aggregate(type) && !is_pointer(type));
}

bool fits_signature(const Node* node) {
  const Type* result = node->type;
  const Type* first = (*node)[0]->type;
  const auto all = [&](auto holds) { return std::ranges::all_of(*node, holds, &Node::type); };
  const auto same_shape = [&](const Type* like) {
    return all([&](const Type* type) { return type->shape == like->shape; });
  };
  const bool same_lanes = all([&](const Type* type) { return type->shape.lanes == result->shape.lanes; });
  switch (traits(node->op).signature) {
    case Signature::integers: return may_be(result, ScalarKind::integer) && same_shape(result);
    case Signature::floats: return may_be(result, ScalarKind::floating) && same_shape(result);
    case Signature::booleans: return may_be(result, ScalarKind::boolean) && same_shape(result);
    case Signature::integer_test:
      return may_be(result, ScalarKind::boolean) && may_be(first, ScalarKind::integer) && same_shape(first) &&
             same_lanes;
    case Signature::float_test:
      return may_be(result, ScalarKind::boolean) && may_be(first, ScalarKind::floating) && same_shape(first) &&
             same_lanes;
    case Signature::shift:
      return may_be(result, ScalarKind::integer) && first->shape == result->shape &&
             may_be((*node)[1]->type, ScalarKind::integer) && same_lanes;
    case Signature::conversion: {
      const bool from_float = node->op == Op::ConvertFToU || node->op == Op::ConvertFToS || node->op == Op::FConvert;
      const bool to_float = node->op == Op::ConvertSToF || node->op == Op::ConvertUToF || node->op == Op::FConvert;
      return same_lanes && may_be(first, from_float ? ScalarKind::floating : ScalarKind::integer) &&
             may_be(result, to_float ? ScalarKind::floating : ScalarKind::integer);
    }
    case Signature::other: break;
  }
  return true;
}

bool chooses(const Type* condition) {
  const Type* lane = is_aggregate(condition) ? nullptr : element_type(condition, 0);
  return (lane != nullptr ? lane : condition)->op == Op::TypeBool;
}

bool points_to(const Node* pointer, const Type* type) {
  return is_pointer(pointer->type) && (pointee(pointer->type) == nullptr || pointee(pointer->type) == type);
}

bool is_chain_to(const Node* chain, size_t first_index) {
  const Type* base = (*chain)[0]->type;
  if (chain->type->op != Op::TypePointer || !is_pointer(base) || storage_class(base) != storage_of(chain)) return false;
  return type_at(pointee(base), chain->from(first_index)) == pointee(chain->type);
}

bool builds(const Node* node) {
  const Type* type = node->type;
  if (type->op == Op::TypeVector) {
    uint64_t lanes = 0;
    for (const Node* part : *node) {
      if (scalar_type(part->type) != element_type(type, 0)) return false;
      lanes += std::max<uint64_t>(element_count(part->type), 1);
    }
    return lanes == element_count(type) && (node->op == Op::CompositeConstruct || lanes == node->size);
  }
  if (element_count(type) != 0 && element_count(type) != node->size) return false;
  if (type->op == Op::TypeVectorIdEXT) return node->size > 0;
  for (uint32_t i = 0; i < node->size; ++i) {
    if ((*node)[i]->type != element_type(type, i)) return false;
  }
  return type->op == Op::TypeStruct ? type->size == node->size : node->size > 0;
}

bool shuffles(const Node* node) {
  const Type *first = (*node)[0]->type, *second = (*node)[1]->type;
  if (node->type->op != Op::TypeVector || first->op != Op::TypeVector || second->op != Op::TypeVector) {
    return !is_plain(node->type) || first->op == Op::TypeVectorIdEXT || second->op == Op::TypeVectorIdEXT;
  }
  return (*first)[0] == (*node->type)[0] && (*second)[0] == (*first)[0] &&
         node->size - 2 == element_count(node->type) && std::ranges::all_of(node->from(2), [&](const Node* lane) {
           return bits_of(lane) == UINT32_MAX || bits_of(lane) < element_count(first) + element_count(second);
         });
}

bool match(Nodes arguments, Nodes parameters) {
  return std::ranges::equal(arguments, parameters, {}, &Node::type, &Node::type) &&
         std::ranges::all_of(arguments, is_value);
}

bool calls(const Node* node) {
  const Node* callee = (*node)[0];
  return callee->op == Op::Function && node->type == (*callee->type)[0] &&
         std::ranges::all_of(node->from(1), is_value) &&
         std::ranges::equal(node->from(1), callee->type->from(1), [](Node* a, Node* type) { return a->type == type; });
}

bool match_within(const Type* a, const Type* b, uint32_t& budget) {
  if (a == b || budget == 0) return true;
  --budget;
  if (!is_aggregate(a) || a->op != b->op || element_count(a) != element_count(b)) return false;
  for (uint32_t i = 0; i < (a->op == Op::TypeStruct ? a->size : 1); ++i) {
    if (!match_within(element_type(a, i), element_type(b, i), budget)) return false;
  }
  return true;
}

// The operands that are types or functions are left to the few instructions that have any.
bool takes_only_values(Op op) {
  switch (op) {
    case Op::CooperativeMatrixLengthKHR:
    case Op::CooperativeMatrixLengthNV:
    case Op::UntypedImageTexelPointerEXT:
    case Op::UntypedArrayLengthKHR:
    case Op::UntypedAccessChainKHR:
    case Op::UntypedInBoundsAccessChainKHR:
    case Op::UntypedPtrAccessChainKHR:
    case Op::UntypedInBoundsPtrAccessChainKHR: return false;
    case Op::Store:
    case Op::CopyMemory:
    case Op::CopyMemorySized:
    case Op::ImageWrite:
    case Op::GlslModf:
    case Op::GlslFrexp:
    case Op::Variable:
    case Op::If:
    case Op::Switch:
    case Op::ConstantComposite:
    case Op::SpecConstantComposite: return true;
    default: return kind(op) <= Kind::reader || grammar(op).category == OpCategory::atomic;
  }
}

}  // namespace

Type* type_at(Type* type, Nodes indices) {
  for (const Node* index : indices) {
    if (type == nullptr) break;
    const bool is_literal = index->op == Op::Literal;
    if (!is_literal && !(is_value(index) && is_scalar(index->type, ScalarKind::integer))) return nullptr;
    if (is_literal && element_count(type) != 0 && bits_of(index) >= element_count(type)) return nullptr;
    if (type->op == Op::TypeStruct && !is_literal && index->op != Op::Constant) return nullptr;
    type = element_type(type, type->op == Op::TypeStruct ? bits_of(index) : 0);
  }
  return type;
}

bool match_logically(const Type* a, const Type* b) {
  uint32_t budget = 4096;
  return match_within(a, b, budget);
}

const char* type_error(Node* node) {
  const Node& n = *node;
  if (takes_only_values(n.op)) {
    for (const Node* operand : n) {
      if (!is_value(operand) && operand->op != Op::Literal) return "an operand is not a value";
    }
  }
  if (traits(n.op).lanewise) return unless(fits_signature(node), "the types of its operands and result do not fit");
  switch (n.op) {
    case Op::Load: return unless(points_to(n[0], n.type), "the pointer is not to the result's type");
    case Op::Store: return unless(points_to(n[0], n[1]->type), "the pointer is not to the value's type");
    case Op::CopyMemory:
      return unless(is_pointer(n[0]->type) && is_pointer(n[1]->type), "it copies between values that are not pointers");
    case Op::AccessChain:
    case Op::InBoundsAccessChain: return unless(is_chain_to(node, 1), "the indices do not lead to the result's type");
    case Op::PtrAccessChain:
    case Op::InBoundsPtrAccessChain:
      return unless(is_chain_to(node, 2), "the indices do not lead to the result's type");
    case Op::Variable:
    case Op::UntypedVariableKHR:
      if (!is_pointer(n.type) || (*n.type)[0] != n[0]) return "its type is not a pointer to its storage class";
      if (n.op == Op::UntypedVariableKHR) {
        if (n.size > 1 && !is_type(n[1])) return "its data type is not a type";
        return unless(n.type->op != Op::TypePointer && (n.size < 3 || n[2]->type == n[1]),
                      "its pointer has a type, or its initializer has another");
      }
      return unless(n.type->op == Op::TypePointer && (n.size == 1 || n[1]->type == pointee(n.type)),
                    "its initializer has another type");
    case Op::CompositeExtract:
      return unless(type_at(n[0]->type, n.from(1)) == n.type, "the indices do not lead to the result's type");
    case Op::CompositeInsert:
      return unless(n[1]->type == n.type && type_at(n.type, n.from(2)) == n[0]->type,
                    "the indices do not lead to the object's type");
    case Op::CompositeConstruct:
    case Op::ConstantComposite:
    case Op::SpecConstantComposite: return unless(builds(node), "its parts do not make its type");
    case Op::VectorShuffle: return unless(shuffles(node), "its vectors or components do not fit");
    case Op::VectorExtractDynamic:
      return unless(!is_aggregate(n[0]->type) && type_at(n[0]->type, n.from(1)) == n.type,
                    "the vector or the index does not fit");
    case Op::VectorInsertDynamic:
      return unless(!is_aggregate(n.type) && n[0]->type == n.type && type_at(n.type, n.from(2)) == n[1]->type,
                    "the vector or the index does not fit");
    case Op::CopyObject: return unless(n[0]->type == n.type, "the operand has another type");
    case Op::CopyLogical: return unless(match_logically(n[0]->type, n.type), "the two types do not match logically");
    case Op::Select:
      return unless(chooses(n[0]->type) && n[1]->type == n.type && n[2]->type == n.type &&
                        (n[0]->type->shape.lanes == 1 || n[0]->type->shape.lanes == n.type->shape.lanes),
                    "the condition or the objects do not fit");
    case Op::GlslModf:
    case Op::GlslFrexp: return unless(is_pointer(n[1]->type), "the second operand is not a pointer");
    case Op::FunctionCall: return unless(calls(node), "the arguments or the result do not fit the callee");
    case Op::If: return unless(is_scalar(n[0]->type, ScalarKind::boolean), "the condition is not a boolean");
    case Op::Switch: return unless(is_scalar(n[0]->type, ScalarKind::integer), "the selector is not an integer");
    case Op::Jump:
      return unless(match(n.from(0), target_of(node)->parameters), "a phi or a return has a value of another type");
    case Op::Loop:
    case Op::Case: return unless(match(n.from(0), as_label(node)->parameters), "a phi has a value of another type");
    case Op::Line: return unless(n[0]->op == Op::String, "its file is not a string");
    case Op::UntypedArrayLengthKHR:
    case Op::UntypedAccessChainKHR:
    case Op::UntypedInBoundsAccessChainKHR:
    case Op::UntypedPtrAccessChainKHR:
    case Op::UntypedInBoundsPtrAccessChainKHR:
      if (!is_type(n[0]) || !is_pointer(n[1]->type)) return "it takes a type, a pointer and indices";
      if (n.op == Op::UntypedArrayLengthKHR) return nullptr;
      if (!std::ranges::all_of(n.from(2), is_value)) return "it takes a type, a pointer and indices";
      return unless(n.type->op == Op::TypeUntypedPointerKHR && storage_of(node) == storage_of(n[1]),
                    "its result is not an untyped pointer of its base's storage class");
    case Op::UntypedImageTexelPointerEXT:
      if (!is_type(n[0]) || !std::ranges::all_of(n.from(1), is_value)) return "it takes a type and values";
      [[fallthrough]];
    case Op::ImageTexelPointer:
      return unless(is_pointer(n.type) && storage_of(node) == StorageClass::Image,
                    "its result is not a pointer to Image");
    case Op::BufferPointerEXT:
      return unless(is_pointer(n.type) &&
                        (storage_of(node) == StorageClass::StorageBuffer || storage_of(node) == StorageClass::Uniform),
                    "its result is not a pointer to a buffer");
    case Op::SampledImage:
      return unless(
          n.type->op == Op::TypeSampledImage && n[0]->type->op == Op::TypeImage && n[1]->type->op == Op::TypeSampler,
          "it takes an image and a sampler, and gives a sampled image");
    case Op::DebugDeclare:
    case Op::DebugValue: return unless(n.size >= 3, "it has too few operands");
    default: return nullptr;
  }
}

const char* declaration_error(Op op, Nodes operands) {
  switch (op) {
    case Op::TypeInt:
    case Op::TypeFloat: {
      const uint64_t width = bits_of(operands[0]);
      const bool is_known = width == 16 || width == 32 || width == 64 || (width == 8 && operands.size() > 1);
      if (op == Op::TypeInt && bits_of(operands[1]) > 1) return "its signedness is not 0 or 1";
      return unless(is_known, "its width is not 8, 16, 32 or 64");
    }
    case Op::TypeVector:
      return unless(is_type(operands[0]) && as_type(operands[0])->shape.lanes == 1 && bits_of(operands[1]) >= 1,
                    "a vector is one or more scalars");
    case Op::TypeMatrix:
      return unless(operands[0]->op == Op::TypeVector && bits_of(operands[1]) >= 2, "a matrix is two or more vectors");
    case Op::TypeArray: {
      const Node* length = operands[1];
      if (!is_type(operands[0]) || !is_value(length) || !is_scalar(length->type, ScalarKind::integer))
        return "an array takes a type and an integer";
      return unless(
          length->op != Op::Constant || (is_signed(length->type) ? signed_value(length) > 0 : bits_of(length) > 0),
          "the array's length is less than 1");
    }
    case Op::TypePointer: return unless(is_type(operands[1]), "its pointee is not a type");
    case Op::TypeStruct:
    case Op::TypeFunction: return unless(std::ranges::all_of(operands, is_type), "an operand is not a type");
    case Op::TypeImage:
    case Op::TypeSampledImage:
    case Op::TypeRuntimeArray:
    case Op::TypeVectorIdEXT:
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV:
    case Op::TypeNodePayloadArrayAMDX: return unless(is_type(operands[0]), "its element is not a type");
    default: return nullptr;
  }
}

}  // namespace hone
