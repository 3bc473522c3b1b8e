#include "analysis/speculation.h"

#include "analysis/bounds.h"

namespace hone {
namespace {

// A variable, or a chain into one that stays inside each array.
const Node* variable_if_in_range(const Node* pointer) {
  if (pointer->op == Op::Variable) return pointer;
  if (!is_access_chain(pointer->op) || operand(pointer, 0)->op != Op::Variable || needs_uniform_index(pointer))
    return nullptr;
  const Type* type = pointee(operand(pointer, 0)->type);
  for (uint32_t i = 1; i < pointer->size; ++i) {
    const Node* index = operand(pointer, i);
    const Bounds bounds = BoundsTable().of(index);
    if (bounds.max >= element_count(type) || !bounds.is_non_negative(index->type->shape.width)) return nullptr;
    type = element_type(type, bounds.max);
  }
  return operand(pointer, 0);
}

bool is_always_there(StorageClass storage) {
  return storage == StorageClass::Function || storage == StorageClass::Private || storage == StorageClass::Input ||
         storage == StorageClass::PushConstant;
}

constexpr uint32_t max_poison_sources = 48;

bool can_make_poison(const Node* node) {
  if (traits(node->op).signature == Signature::shift)
    return BoundsTable().of(operand(node, 1)).max >= node->type->shape.width;
  switch (node->op) {
    case Op::BitFieldInsert:
    case Op::BitFieldSExtract:
    case Op::BitFieldUExtract: return !std::ranges::all_of(node->from(node->size - 2), is_constant);
    case Op::ConvertFToU:
    case Op::ConvertFToS:
    case Op::VectorExtractDynamic:
    case Op::VectorInsertDynamic:
    case Op::GlslAsin:
    case Op::GlslAcos:
    case Op::GlslAcosh:
    case Op::GlslAtanh:
    case Op::GlslAtan2:
    case Op::GlslPow:
    case Op::GlslLog:
    case Op::GlslLog2:
    case Op::GlslSqrt:
    case Op::GlslInverseSqrt:
    case Op::GlslLdexp:
    case Op::GlslMatrixInverse: return true;
    case Op::GlslSmoothStep: return !is_constant(operand(node, 0)) || !is_constant(operand(node, 1));
    case Op::GlslFClamp:
    case Op::GlslNClamp:
    case Op::GlslUClamp:
    case Op::GlslSClamp: return !is_constant(operand(node, 1)) || !is_constant(operand(node, 2));
    default: return node->has(Flag::decorated);  // by a promise not to wrap, or to be finite
  }
}

// Whether it passes on a value of this invocation that is not among its operands.
bool has_hidden_sources(const Node* node) {
  if (node->op != Op::Load) return node->op == Op::Parameter || node->op == Op::FunctionCall;
  return is_own_memory(operand(node, 0));
}

bool may_be_poison(const Node* value, uint32_t& budget) {
  if (value->has(Flag::global)) return false;
  if (has_hidden_sources(value)) return true;
  if (kind(value->op) > Kind::guarded) return false;
  if (budget == 0 || can_make_poison(value)) return true;
  --budget;
  return std::ranges::any_of(*value, [&](Node* source) { return may_be_poison(resolve(source), budget); });
}

}  // namespace

bool may_be_poison(const Node* value) {
  uint32_t budget = max_poison_sources;
  return may_be_poison(value, budget);
}

bool needs_uniform_index(const Node* chain) {
  const size_t first = is_untyped_chain(chain->op) ? 2 : 1;
  if ((first == 1 && !is_access_chain(chain->op)) || chain->size <= first) return false;
  const auto varies = [](Node* index) { return !resolve(index)->has(Flag::global); };
  const StorageClass storage = storage_of(chain);
  if (storage == StorageClass::PushConstant) return std::ranges::any_of(chain->from(first), varies);
  const Node* base = operand(chain, first - 1);
  const Type* whole = is_bound(storage) && is_variable(base->op) ? data_type(base) : nullptr;
  return whole != nullptr && is_array(whole) && varies((*chain)[first]) && !chain->has(Flag::non_uniform);
}

bool is_speculatable(Effects& effects, const Node* node) {
  if (node->has(Flag::decorated) || node->type == nullptr) return false;
  switch (node->op) {
    case Op::AccessChain:
    case Op::InBoundsAccessChain: {
      // A chain into an array of descriptors names one that may not be bound.
      const Node* variable = variable_if_in_range(node);
      return variable != nullptr && (is_always_there(storage_of(node)) || !is_array(pointee(variable->type)));
    }
    case Op::Load: {
      const Node* pointer = operand(node, 0);
      return is_always_there(storage_of(pointer)) && variable_if_in_range(pointer) != nullptr && !node->type->opaque &&
             effects.observation(node) == Observation::plain;
    }
    case Op::UDiv:
    case Op::UMod:
    case Op::SDiv:
    case Op::SMod:
    case Op::SRem: {
      const std::optional<uint64_t> divisor = splat_of(operand(node, 1));
      return divisor && *divisor != 0 && *divisor != low_bits(node->type->shape.width);
    }
    default: break;
  }
  // Cooperative matrices need all their invocations, and handles and pointers cannot pass through a Select.
  const auto is_ordinary = [](const Type* type) {
    return is_plain(type) || type->op == Op::TypeMatrix || (is_aggregate(type) && !type->opaque);
  };
  return kind(node->op) == Kind::pure && (is_ordinary(node->type) || is_address(node->type)) &&
         (node->size == 0 || operand(node, 0)->type == nullptr || !operand(node, 0)->type->opaque);
}

bool rounds_invariant_value(const Node* node) {
  if (!node->has(Flag::invariant) || node->type == nullptr || kind(node->op) > Kind::guarded) return false;
  const OpCategory category = grammar(node->op).category;
  const bool computes =
      category == OpCategory::arithmetic || category == OpCategory::conversion || category == OpCategory::glsl;
  return computes && (node->type->shape.kind == ScalarKind::floating || node->type->op == Op::TypeMatrix);
}

uint32_t speculation_cost(const Node* node) {
  if (grammar(node->op).category == OpCategory::composite || is_access_chain(node->op) || node->op == Op::Bitcast)
    return 0;
  switch (node->op) {
    case Op::FNegate:
    case Op::GlslFAbs: return 0;
    case Op::GlslFMin:
    case Op::GlslFMax:
    case Op::GlslFClamp:
    case Op::GlslUMin:
    case Op::GlslUMax:
    case Op::GlslSMin:
    case Op::GlslSMax:
    case Op::GlslFloor:
    case Op::GlslFma: return 1;
    case Op::FDiv:
    case Op::UDiv:
    case Op::UMod:
    case Op::SDiv:
    case Op::SMod:
    case Op::SRem:
    case Op::FMod:
    case Op::FRem: return 4;
    case Op::MatrixTimesMatrix:
    case Op::MatrixTimesVector:
    case Op::VectorTimesMatrix:
    case Op::GlslMatrixInverse:
    case Op::GlslDeterminant: return 16;
    default: return grammar(node->op).category == OpCategory::glsl ? 4 : 1;
  }
}

}  // namespace hone
