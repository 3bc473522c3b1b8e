// Pins down what SPIR-V leaves undefined, in a way that no driver is likely to share.
//
// Variables start with a filler value, an index out of bounds goes to one end of its array, and an
// operation outside its domain gives the filler. Outputs that do not depend on any of that stay put.
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "perturb.h"
#include "rewriter.h"

namespace hone::check {
namespace {

using spv::StorageClass;

constexpr uint32_t longest_filled_array = 1024;
// By choice. A NaN shows even where the shader multiplies what it has not set by zero.
constexpr std::array<double, 3> float_fillers{0, 3.25, NAN};
constexpr std::array<double, 3> integer_fillers{0, 3, 100};

class Pinner {
 public:
  Pinner(const Stage& stage, uint32_t choice)
      : module_(stage.module), interface_(stage.interface), out_(stage.module), choice_(choice) {}

  Words run() {
    // A global OpUndef has no earlier constants to be built from, so a composite one becomes null.
    for (Instruction& declaration : out_.declarations) {
      if (declaration.opcode != Op::OpUndef || !is_fillable(declaration.type)) continue;
      declaration.opcode = Op::OpConstantNull;
      const auto number = out_.numeric(declaration.type);
      if (choice_ == 0 || !number || number->count != 1) continue;
      declaration.opcode = Op::OpConstant;
      declaration.operands.assign(number->bits == 64 ? 2 : 1, number->bits < 32 ? 0x42 : 0x40500000);
    }
    for (Instruction& variable : out_.variables) {
      const bool is_block =
          module_.decoration(module_.pointee_of(variable.result).result, spv::Decoration::Block).has_value();
      if (is_unset(variable, StorageClass::Output) && !is_block) initialize(variable);
    }
    fill_variables([&](Instruction instruction) { guard(std::move(instruction)); });
    if (!interface_.workgroup_variables.empty()) fill_workgroup_memory();
    return out_.finish();
  }

  Words run_on_variables() {
    fill_variables([&](Instruction instruction) { out_.code.push_back(std::move(instruction)); });
    return has_filled_ ? out_.finish() : module_.words();
  }

 private:
  bool is_unset(const Instruction& variable, StorageClass storage) const {
    return variable.opcode == Op::OpVariable && variable.operands == Words{word(storage)} &&
           is_fillable(module_.pointee_of(variable.result).result);
  }

  // Variables that no constant can fill get a call at the start of their function, or of the entry point.
  void fill_variables(const std::function<void(Instruction)>& rewrite) {
    std::vector<Id> unset;
    const auto fill = [&](Instruction& variable, StorageClass storage) {
      if (!is_unset(variable, storage)) return;
      has_filled_ = true;
      has_whole_filler(module_.pointee_of(variable.result)) ? initialize(variable) : unset.push_back(variable.result);
    };
    out_.rewrite_code([&](Instruction instruction) {
      if (instruction.result == interface_.function) {
        for (Instruction& variable : out_.variables) {
          if (std::ranges::contains(interface_.private_variables, variable.result))
            fill(variable, StorageClass::Private);
        }
      } else if (instruction.opcode == Op::OpVariable) {
        fill(instruction, StorageClass::Function);
      } else if (instruction.opcode != Op::OpLabel) {
        for (const Id variable : std::exchange(unset, {})) {
          const Id function = fillers_.try_emplace(module_[variable].type, out_.fresh_id()).first->second;
          out_.emit(Op::OpFunctionCall, out_.void_type(), {function, variable});
        }
      }
      rewrite(std::move(instruction));
    });
    for (const auto& [type, function] : fillers_) {
      const Id signature = out_.declare(Op::OpTypeFunction, 0, {out_.void_type(), type});
      out_.code.push_back({Op::OpFunction, out_.void_type(), function, {0, signature}});
      const Id pointer = out_.emit(Op::OpFunctionParameter, type, {});
      out_.emit(Op::OpLabel, 0, {});
      store_filler(pointer, StorageClass{module_[type].operands[0]}, module_[type].operands[1]);
      out_.end_function();
    }
  }

  bool is_fillable(Id type) const {
    const Instruction& definition = module_[type];
    switch (definition.opcode) {
      case Op::OpTypeBool:
      case Op::OpTypeInt:
      case Op::OpTypeFloat:
      case Op::OpTypeVector:
      case Op::OpTypeMatrix: return true;
      case Op::OpTypeArray: return is_fillable(definition.operands[0]);
      case Op::OpTypeStruct:
        return std::ranges::all_of(definition.operands, [&](Id member) { return is_fillable(member); });
      default: return false;
    }
  }

  Id filler(Id type) {
    const Instruction& definition = module_[type];
    const Words& operands = definition.operands;
    if (const auto number = out_.numeric(type))
      return out_.splat(type, (number->kind == Kind::Float ? float_fillers : integer_fillers)[choice_]);
    if (definition.opcode == Op::OpTypeBool && choice_ != 0) return out_.declare(Op::OpConstantTrue, type, {});
    Words parts;
    if (definition.opcode == Op::OpTypeStruct) {
      for (const Id member : operands) parts.push_back(filler(member));
    } else if (definition.opcode == Op::OpTypeVector || definition.opcode == Op::OpTypeMatrix) {
      parts.assign(operands[1], filler(operands[0]));
    } else if (definition.opcode == Op::OpTypeArray) {
      parts.assign(filled_length(definition), filler(operands[0]));
    }
    return out_.declare(parts.empty() ? Op::OpConstantNull : Op::OpConstantComposite, type, parts);
  }

  // Whether `filler` gives all of the type the filler value, rather than null.
  bool has_whole_filler(const Instruction& type) const {
    const auto is_whole = [&](Id part) { return has_whole_filler(module_[part]); };
    if (type.opcode == Op::OpTypeStruct) return std::ranges::all_of(type.operands, is_whole);
    return type.opcode != Op::OpTypeArray || (filled_length(type) != 0 && is_whole(type.operands[0]));
  }

  uint32_t filled_length(const Instruction& array) const {
    const Instruction& length = module_[array.operands[1]];
    return length.opcode == Op::OpConstant && length.operands[0] <= longest_filled_array ? length.operands[0] : 0;
  }

  void initialize(Instruction& variable) {
    variable.operands.push_back(filler(module_.pointee_of(variable.result).result));
  }

  // Arrays get loops, since their lengths are often specialization constants.
  void store_filler(Id pointer, StorageClass storage, Id type) {
    const Instruction& definition = module_[type];
    const auto fill_part = [&](Id index, Id part) {
      store_filler(out_.emit(Op::OpAccessChain, out_.pointer_type(storage, part), {pointer, index}), storage, part);
    };
    if (definition.opcode == Op::OpTypeStruct) {
      for (uint32_t member = 0; member < definition.operands.size(); ++member)
        fill_part(out_.uint_constant(member), definition.operands[member]);
    } else if (definition.opcode == Op::OpTypeArray) {
      emit_loop(definition.operands[1], [&](Id index) { fill_part(index, definition.operands[0]); });
    } else {
      out_.emit_statement(Op::OpStore, {pointer, filler(type)});
    }
  }

  // Runs `body` for each index below `count`, which is at least 1.
  void emit_loop(Id count, const std::function<void(Id)>& body) {
    const Id type = module_[count].type;
    const auto start_block = [&](Id label) {
      out_.emit_statement(Op::OpBranch, {label});
      out_.code.push_back({Op::OpLabel, 0, label});
      return label;
    };
    const Id before = start_block(out_.fresh_id());
    const Id header = start_block(out_.fresh_id());
    const Id step = out_.fresh_id();
    const Id merge = out_.fresh_id();
    const Id next = out_.fresh_id();
    const Id index = out_.emit(Op::OpPhi, type, {out_.splat(type, 0), before, next, step});
    out_.emit_statement(Op::OpLoopMerge, {merge, step, word(spv::LoopControlMask::DontUnroll)});
    start_block(out_.fresh_id());
    body(index);
    start_block(step);
    out_.code.push_back({Op::OpIAdd, type, next, {index, out_.splat(type, 1)}});
    out_.emit_statement(Op::OpBranchConditional, {test(Op::OpULessThan, type, {next, count}), header, merge});
    out_.code.push_back({Op::OpLabel, 0, merge});
  }

  // Workgroup variables take no initializer but null, so a new entry point stores to them.
  void fill_workgroup_memory() {
    out_.begin_wrapper(interface_.function);
    for (const Id variable : interface_.workgroup_variables) {
      if (is_unset(module_[variable], StorageClass::Workgroup))
        store_filler(variable, StorageClass::Workgroup, module_.pointee_of(variable).result);
    }
    const Id scope = out_.uint_constant(word(spv::Scope::Workgroup));
    const auto semantics = spv::MemorySemanticsMask::AcquireRelease | spv::MemorySemanticsMask::WorkgroupMemory;
    out_.emit_statement(Op::OpControlBarrier, {scope, scope, out_.uint_constant(word(semantics))});
    out_.emit(Op::OpFunctionCall, out_.void_type(), {interface_.function});
    out_.end_function();
  }

  Id condition_type(Id type) { return out_.vector_type(out_.bool_type(), out_.numeric(type)->count); }
  Id test(Op opcode, Id type, Words operands) { return out_.emit(opcode, condition_type(type), std::move(operands)); }
  Id test_against(Op opcode, Id value, double limit) {
    const Id type = module_[value].type;
    return test(opcode, type, {value, out_.splat(type, limit)});
  }

  // Returns whether the index was out of bounds; 0 if that is not looked at.
  Id confine_index(Id& index, Id length) {
    const Id type = module_[index].type;
    if (length == 0 || out_.numeric(type)->bits != 32) return 0;
    const Id last = out_.emit(Op::OpISub, type, {length, out_.uint_constant(1)});
    const Id outside = test(Op::OpUGreaterThanEqual, type, {index, length});
    index = out_.emit(Op::OpSelect, type, {outside, choice_ == 0 ? out_.splat(type, 0) : last, index});
    return outside;
  }

  Id either(Id a, Id b) { return a == 0 || b == 0 ? a | b : out_.emit(Op::OpLogicalOr, out_.bool_type(), {a, b}); }

  Id in_each_component(Id condition, Id type) {
    const uint32_t count = out_.numeric(type)->count;
    return count == 1 ? condition : test(Op::OpCompositeConstruct, type, Words(count, condition));
  }

  // A store and a load that are confined alike still meet, so the last choice loads the filler instead.
  Id loads_out_of_bounds(const Instruction& load) {
    const Id pointer = load.operands[0], outside = strays_[pointer];
    const StorageClass storage{module_.type_of(pointer).operands[0]};
    const bool is_local = storage == StorageClass::Function || storage == StorageClass::Private;
    return outside != 0 && is_local && choice_ == 2 ? in_each_component(outside, load.type) : 0;
  }

  // The length of the array, vector or matrix that operand `position` of the chain indexes; 0 if unknown.
  Id length_at(const Instruction& chain, size_t position, const Instruction& type) {
    if (type.opcode == Op::OpTypeArray)
      return out_.numeric(module_[type.operands[1]].type)->bits == 32 ? type.operands[1] : 0;
    if (type.opcode != Op::OpTypeRuntimeArray) return out_.uint_constant(type.operands[1]);
    const Id base = chain.operands[0];
    if (position != 2 || StorageClass{module_.type_of(base).operands[0]} == StorageClass::PhysicalStorageBuffer)
      return 0;
    return out_.emit(Op::OpArrayLength, out_.uint_type(), {base, *module_.constant(chain.operands[1])});
  }

  void confine_chain(Instruction& chain) {
    const Instruction* type = &module_.pointee_of(chain.operands[0]);
    Id& outside = strays_[chain.result] = strays_[chain.operands[0]];
    for (size_t position = 1; position < chain.operands.size(); ++position) {
      Id& index = chain.operands[position];
      if (type->opcode == Op::OpTypeStruct) {
        type = &module_[type->operands[*module_.constant(index)]];
        continue;
      }
      if (type->opcode == Op::OpTypeCooperativeMatrixKHR) return;
      outside = either(outside, confine_index(index, length_at(chain, position, *type)));
      type = &module_[type->operands[0]];
    }
  }

  Id outside_glsl_domain(const Instruction& instruction) {
    const std::span arguments = std::span(instruction.operands).subspan(2);
    switch (out_.glsl_operation(instruction)) {
      case GLSLstd450Pow: return test_against(Op::OpFOrdLessThanEqual, arguments[0], 0);
      case GLSLstd450SmoothStep:
        return test(Op::OpFOrdGreaterThanEqual, instruction.type, {arguments[0], arguments[1]});
      case GLSLstd450FClamp:
      case GLSLstd450NClamp: return test(Op::OpFOrdGreaterThan, instruction.type, {arguments[1], arguments[2]});
      case GLSLstd450SClamp: return test(Op::OpSGreaterThan, instruction.type, {arguments[1], arguments[2]});
      case GLSLstd450UClamp: return test(Op::OpUGreaterThan, instruction.type, {arguments[1], arguments[2]});
      default: return 0;
    }
  }

  Id field_overflows(Id type, Id offset, Id count) {
    const Numeric number = *out_.numeric(type);
    const Id offset_type = module_[offset].type;
    if (out_.numeric(offset_type)->bits != out_.numeric(module_[count].type)->bits) return 0;
    const Id end = out_.emit(Op::OpIAdd, offset_type, {offset, count});
    Id overflows = test(Op::OpUGreaterThan, offset_type, {end, out_.splat(offset_type, number.bits)});
    for (const Id operand : {offset, count}) {
      overflows =
          test(Op::OpLogicalOr, offset_type, {overflows, test_against(Op::OpUGreaterThan, operand, number.bits)});
    }
    return in_each_component(overflows, type);
  }

  // For each component, whether the operands are outside the operation's domain; 0 if they cannot be.
  Id outside_domain(const Instruction& instruction, const Numeric& number) {
    const Words& operands = instruction.operands;
    switch (instruction.opcode) {
      case Op::OpUDiv:
      case Op::OpSDiv:
      case Op::OpUMod:
      case Op::OpSMod:
      case Op::OpSRem: return test_against(Op::OpIEqual, operands[1], 0);
      case Op::OpShiftLeftLogical:
      case Op::OpShiftRightLogical:
      case Op::OpShiftRightArithmetic: return test_against(Op::OpUGreaterThanEqual, operands[1], number.bits);
      case Op::OpBitFieldInsert: return field_overflows(instruction.type, operands[2], operands[3]);
      case Op::OpBitFieldSExtract:
      case Op::OpBitFieldUExtract: return field_overflows(instruction.type, operands[1], operands[2]);
      case Op::OpConvertFToU:
      case Op::OpConvertFToS: {
        const bool is_signed = instruction.opcode == Op::OpConvertFToS;
        const double limit = std::ldexp(1, static_cast<int>(number.bits) - (is_signed ? 1 : 0));
        const Id low = test_against(Op::OpFUnordLessThanEqual, operands[0], is_signed ? -limit - 1 : -1);
        return test(Op::OpLogicalOr, instruction.type,
                    {low, test_against(Op::OpFOrdGreaterThanEqual, operands[0], limit)});
      }
      case Op::OpLoad: return loads_out_of_bounds(instruction);
      case Op::OpExtInst: return outside_glsl_domain(instruction);
      default: return 0;
    }
  }

  Id fill_where(Id condition, Id type, Id value) {
    return out_.emit(Op::OpSelect, type, {condition, filler(type), value});
  }

  void guard(Instruction instruction) {
    Words& operands = instruction.operands;
    const Id type = instruction.type;
    switch (instruction.opcode) {
      case Op::OpUndef:
        if (is_fillable(type)) instruction = {Op::OpCopyObject, type, instruction.result, {filler(type)}};
        break;
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain: confine_chain(instruction); break;
      case Op::OpVectorExtractDynamic:
      case Op::OpVectorInsertDynamic:
        confine_index(operands.back(), out_.uint_constant(module_.type_of(operands[0]).operands[1]));
        break;
      default: break;
    }
    const auto number = type != 0 ? out_.numeric(type) : std::nullopt;
    const Id outside = number ? outside_domain(instruction, *number) : 0;
    const bool may_be_nan =
        number && number->kind == Kind::Float && instruction.opcode != Op::OpFConvert && is_inexact(out_, instruction);
    if (outside == 0 && !may_be_nan) return out_.code.push_back(std::move(instruction));
    // A driver need not keep NaNs, nor give infinity at a function's pole.
    const bool has_poles = instruction.opcode == Op::OpFDiv || instruction.opcode == Op::OpExtInst;
    out_.emit_changed(std::move(instruction), [&](Id value) {
      if (outside != 0) value = fill_where(outside, type, value);
      if (may_be_nan) value = fill_where(test(Op::OpIsNan, type, {value}), type, value);
      if (may_be_nan && has_poles) value = fill_where(test(Op::OpIsInf, type, {value}), type, value);
      return value;
    });
  }

  const Module& module_;
  const Interface& interface_;
  Rewriter out_;
  uint32_t choice_;
  bool has_filled_ = false;
  std::map<Id, Id> strays_;   // by pointer: whether an index on the way to it was out of bounds
  std::map<Id, Id> fillers_;  // the functions, by the type of pointer that they take
};

}  // namespace

Words perturb_undefined(const Stage& stage, uint32_t choice) { return Pinner(stage, choice).run(); }
Words fill_variables(const Stage& stage) { return Pinner(stage, 1).run_on_variables(); }

}  // namespace hone::check
