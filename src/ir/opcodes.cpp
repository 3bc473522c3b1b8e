#include "ir/opcodes.h"

#include <algorithm>
#include <initializer_list>
#include <span>

namespace hone {

constexpr std::array<OpGrammar, op_count> op_grammars = {{
#include "ir/generated/opcodes.inc"
}};

namespace {

using enum Op;
using Ops = std::initializer_list<Op>;

constexpr Kind kind_of_category(const OpGrammar& op) {
  const std::string_view name = op.name;
  if (!op.has_type) return Kind::effect;
  switch (op.category) {
    case OpCategory::glsl:
    case OpCategory::arithmetic:
    case OpCategory::bit:
    case OpCategory::composite:
    case OpCategory::conversion:
    case OpCategory::relational_and_logical: return name.ends_with("QCOM") ? Kind::effect : Kind::pure;
    case OpCategory::derivative:
    case OpCategory::non_uniform: return Kind::convergent;
    case OpCategory::image:
      if (name.ends_with("ImplicitLod")) return Kind::convergent;
      return name.ends_with("ExplicitLod") || name.ends_with("Gather") || name.ends_with("Fetch") ||
                     name.starts_with("ImageQuery")
                 ? Kind::guarded
                 : Kind::effect;
    case OpCategory::group:
      return name.starts_with("Subgroup") && name.ends_with("KHR") ? Kind::convergent : Kind::effect;
    case OpCategory::reserved:
      if (name.starts_with("RayQueryGet") || name.starts_with("RayQueryIs")) return Kind::reader;
      return name.starts_with("TensorLayout") || name.starts_with("TensorView") || name.starts_with("CreateTensor")
                 ? Kind::guarded
                 : Kind::effect;
    default: return Kind::effect;
  }
}

constexpr std::array<OpTraits, op_count> make_traits() {
  std::array<OpTraits, op_count> table;
  const auto row = [&](Op op) -> OpTraits& { return table[static_cast<uint16_t>(op)]; };
  const auto set_kind = [&](Kind kind, Ops ops) {
    for (const Op op : ops) row(op).kind = kind;
  };
  const auto set_lanewise = [&](Signature signature, Ops ops) {
    for (const Op op : ops) row(op).signature = signature, row(op).lanewise = true;
  };
  for (uint32_t i = 0; i < op_count; ++i) table[i].kind = kind_of_category(op_grammars[i]);

  set_kind(Kind::pure, {Parameter, ImageSparseTexelsResident, CooperativeMatrixLengthKHR, CooperativeMatrixLengthNV});
  set_kind(Kind::guarded, {UDiv,
                           SDiv,
                           UMod,
                           SRem,
                           SMod,
                           ConvertFToU,
                           ConvertFToS,
                           VectorExtractDynamic,
                           VectorInsertDynamic,
                           SDotAccSat,
                           UDotAccSat,
                           SUDotAccSat,
                           AccessChain,
                           InBoundsAccessChain,
                           PtrAccessChain,
                           InBoundsPtrAccessChain,
                           UntypedAccessChainKHR,
                           UntypedInBoundsAccessChainKHR,
                           UntypedPtrAccessChainKHR,
                           UntypedInBoundsPtrAccessChainKHR,
                           RawAccessChainNV,
                           ArrayLength,
                           UntypedArrayLengthKHR,
                           PtrEqual,
                           PtrNotEqual,
                           PtrDiff,
                           BufferPointerEXT,
                           ImageTexelPointer,
                           UntypedImageTexelPointerEXT,
                           SampledImage,
                           Image,
                           ConvertUToAccelerationStructureKHR});
  set_kind(Kind::convergent, {ImageQueryLod, GroupNonUniformRotateKHR, CooperativeMatrixMulAddKHR,
                              CooperativeMatrixMulAddNV, CooperativeMatrixConvertNV, CooperativeMatrixTransposeNV,
                              GlslInterpolateAtCentroid, GlslInterpolateAtSample, GlslInterpolateAtOffset});
  set_kind(Kind::reader, {Load, ImageRead, ImageSparseRead, CooperativeMatrixLoadKHR, CooperativeMatrixLoadNV,
                          CooperativeVectorLoadNV, IsHelperInvocationEXT});
  set_kind(Kind::effect, {GlslModf, GlslFrexp, CooperativeMatrixReduceNV});
  set_kind(Kind::variable, {Variable, UntypedVariableKHR});
  set_kind(Kind::debug, {DebugDeclare, DebugValue});
  set_kind(Kind::terminator, {Jump, Kill, TerminateInvocation, Unreachable, IgnoreIntersectionKHR, TerminateRayKHR,
                              EmitMeshTasksEXT, AbortKHR});
  set_kind(Kind::label, {Function, If, Else, Switch, Case, Loop, Scope, End});

  set_lanewise(Signature::integers,
               {SNegate,  IAdd,      ISub,       IMul,       UDiv,       SDiv,       UMod,     SRem,
                SMod,     BitwiseOr, BitwiseXor, BitwiseAnd, Not,        BitReverse, GlslSAbs, GlslSSign,
                GlslUMin, GlslSMin,  GlslUMax,   GlslSMax,   GlslUClamp, GlslSClamp});
  set_lanewise(Signature::floats, {FNegate,
                                   FAdd,
                                   FSub,
                                   FMul,
                                   FDiv,
                                   FRem,
                                   FMod,
                                   GlslRound,
                                   GlslTrunc,
                                   GlslFAbs,
                                   GlslRoundEven,
                                   GlslFSign,
                                   GlslFloor,
                                   GlslCeil,
                                   GlslFract,
                                   GlslRadians,
                                   GlslSin,
                                   GlslCos,
                                   GlslDegrees,
                                   GlslTan,
                                   GlslAsin,
                                   GlslAcos,
                                   GlslAtan,
                                   GlslAtan2,
                                   GlslPow,
                                   GlslExp,
                                   GlslLog,
                                   GlslExp2,
                                   GlslLog2,
                                   GlslSqrt,
                                   GlslInverseSqrt,
                                   GlslFMin,
                                   GlslFMax,
                                   GlslNMin,
                                   GlslNMax,
                                   GlslFMix,
                                   GlslStep,
                                   GlslFClamp,
                                   GlslSmoothStep,
                                   GlslNClamp,
                                   GlslFma,
                                   GlslTanh});
  set_lanewise(Signature::booleans, {LogicalEqual, LogicalNotEqual, LogicalOr, LogicalAnd, LogicalNot});
  set_lanewise(Signature::integer_test, {IEqual, INotEqual, UGreaterThan, SGreaterThan, UGreaterThanEqual,
                                         SGreaterThanEqual, ULessThan, SLessThan, ULessThanEqual, SLessThanEqual});
  set_lanewise(Signature::float_test, {IsNan, IsInf, FOrdEqual, FUnordEqual, FOrdNotEqual, FUnordNotEqual, FOrdLessThan,
                                       FUnordLessThan, FOrdGreaterThan, FUnordGreaterThan, FOrdLessThanEqual,
                                       FUnordLessThanEqual, FOrdGreaterThanEqual, FUnordGreaterThanEqual});
  set_lanewise(Signature::shift, {ShiftRightLogical, ShiftRightArithmetic, ShiftLeftLogical});
  set_lanewise(Signature::conversion,
               {ConvertFToU, ConvertFToS, ConvertSToF, ConvertUToF, UConvert, SConvert, FConvert});

  for (const Op op : {IAdd,        FAdd,         IMul,           FMul,         Dot,
                      BitwiseOr,   BitwiseXor,   BitwiseAnd,     LogicalEqual, LogicalNotEqual,
                      LogicalOr,   LogicalAnd,   IEqual,         INotEqual,    FOrdEqual,
                      FUnordEqual, FOrdNotEqual, FUnordNotEqual, GlslUMin,     GlslSMin,
                      GlslUMax,    GlslSMax}) {
    row(op).commutative = true;
  }
  return table;
}

// The opcodes of one instruction set by their number in it; Op::Alias where it has none.
template <size_t size>
constexpr std::array<Op, size> make_index(bool glsl) {
  std::array<Op, size> index{};
  for (uint32_t i = 0; i < op_count; ++i) {
    const OpGrammar& op = op_grammars[i];
    if (op.category != OpCategory::own && (op.category == OpCategory::glsl) == glsl) index[op.number] = Op(i);
  }
  return index;
}

constexpr auto spirv_index = make_index<std::ranges::max(op_grammars, {}, &OpGrammar::number).number + 1>(false);
constexpr auto glsl_index = make_index<op_grammars.back().number + 1>(true);

std::optional<Op> look_up(std::span<const Op> index, uint32_t number) {
  if (number >= index.size() || index[number] == Alias) return std::nullopt;
  return index[number];
}

struct Enumerant {
  uint32_t value;
  const char* name;
};

constexpr Enumerant capabilities[] = {
#include "ir/generated/capabilities.inc"
};

constexpr Enumerant storage_classes[] = {
#include "ir/generated/storage_classes.inc"
};

std::string_view find_name(std::span<const Enumerant> table, uint32_t value) {
  const auto found = std::ranges::lower_bound(table, value, {}, &Enumerant::value);
  return found != table.end() && found->value == value ? found->name : "";
}

}  // namespace

constexpr std::array<OpTraits, op_count> op_traits = make_traits();

std::optional<Op> spirv_opcode(uint32_t number) { return look_up(spirv_index, number); }
std::optional<Op> glsl_opcode(uint32_t number) { return look_up(glsl_index, number); }

std::string_view name_of(hone::Capability capability) {
  return find_name(capabilities, static_cast<uint32_t>(capability));
}
std::string_view name_of(StorageClass storage) { return find_name(storage_classes, static_cast<uint32_t>(storage)); }

}  // namespace hone
