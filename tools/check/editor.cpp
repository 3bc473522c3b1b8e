// Splits a module into its sections and joins them again.
#include "editor.h"

#include <algorithm>

namespace hone::check {
namespace {

constexpr uint32_t version_1_4 = 0x10400;

Words key_of(Op opcode, Id type, Words operands) {
  operands.insert(operands.end(), {word(opcode), type});
  return operands;
}

bool is_debug(const Module& module, const Instruction& instruction) {
  switch (instruction.opcode) {
    case Op::OpString:
    case Op::OpSource:
    case Op::OpSourceContinued:
    case Op::OpSourceExtension:
    case Op::OpName:
    case Op::OpMemberName:
    case Op::OpModuleProcessed:
    case Op::OpLine:
    case Op::OpNoLine:
    case Op::OpExtInstWithForwardRefsKHR: return true;
    case Op::OpExtInst: return decode_string(module[instruction.operands[0]].operands).starts_with("NonSemantic.");
    default: return false;
  }
}

}  // namespace

Editor::Editor(const Module& module) : version_(module.version()), bound_(module.bound()) {
  for (const Instruction& instruction : module.instructions()) {
    if (is_debug(module, instruction)) continue;
    if (!code.empty() || instruction.opcode == Op::OpFunction) {
      code.push_back(instruction);
      continue;
    }
    switch (instruction.opcode) {
      case Op::OpCapability:
      case Op::OpExtension:
      case Op::OpExtInstImport:
      case Op::OpMemoryModel:
      case Op::OpEntryPoint:
      case Op::OpExecutionMode:
      case Op::OpExecutionModeId: head.push_back(instruction); break;
      case Op::OpDecorate:
      case Op::OpDecorateId:
      case Op::OpDecorateString:
      case Op::OpMemberDecorate:
      case Op::OpMemberDecorateString: decorations.push_back(instruction); break;
      case Op::OpVariable: variables.push_back(instruction); break;
      default:
        declarations.push_back(instruction);
        declared_.emplace(key_of(instruction.opcode, instruction.type, instruction.operands), instruction.result);
    }
  }
}

Id Editor::declare(Op opcode, Id type, const Words& operands) {
  const auto [found, is_new] = declared_.emplace(key_of(opcode, type, operands), bound_);
  if (is_new) declarations.push_back({opcode, type, fresh_id(), operands});
  return found->second;
}

Id Editor::declare_distinct(Op opcode, const Words& operands) {
  declarations.push_back({opcode, 0, fresh_id(), operands});
  return declarations.back().result;
}

Id Editor::vector_type(Id component, uint32_t count) {
  return count == 1 ? component : declare(Op::OpTypeVector, 0, {component, count});
}

Id Editor::pointer_type(spv::StorageClass storage, Id pointee) {
  return declare(Op::OpTypePointer, 0, {word(storage), pointee});
}

void Editor::decorate(Id id, spv::Decoration decoration, const Words& operands) {
  Instruction& added = decorations.emplace_back(Instruction{Op::OpDecorate, 0, 0, {id, word(decoration)}});
  added.operands.append_range(operands);
}

Id Editor::add_variable(spv::StorageClass storage, Id pointee) {
  const Id type = pointer_type(storage, pointee);
  const Id variable = fresh_id();
  variables.push_back({Op::OpVariable, type, variable, {word(storage)}});
  if (version_ >= version_1_4 || storage == spv::StorageClass::Input || storage == spv::StorageClass::Output) {
    for (Instruction& instruction : head) {
      if (instruction.opcode == Op::OpEntryPoint) instruction.operands.push_back(variable);
    }
  }
  return variable;
}

Id Editor::add_word_buffer(uint32_t set, uint32_t binding, uint32_t width) {
  const auto extensions =
      std::ranges::find_if(head, [](const Instruction& at) { return at.opcode != Op::OpCapability; });
  head.insert(extensions, {Op::OpExtension, 0, 0, encode_string("SPV_KHR_storage_buffer_storage_class")});
  const Id words = declare_distinct(Op::OpTypeRuntimeArray, {vector_type(uint_type(), width)});
  decorate(words, spv::Decoration::ArrayStride, {4 * width});
  const Id block = declare_distinct(Op::OpTypeStruct, {words});
  decorate(block, spv::Decoration::Block);
  decorations.push_back({Op::OpMemberDecorate, 0, 0, {block, 0, word(spv::Decoration::Offset), 0}});
  const Id buffer = add_variable(spv::StorageClass::StorageBuffer, block);
  decorate(buffer, spv::Decoration::DescriptorSet, {set});
  decorate(buffer, spv::Decoration::Binding, {binding});
  return buffer;
}

Id Editor::add_built_in(spv::StorageClass storage, Id type, spv::BuiltIn built_in) {
  const Id variable = add_variable(storage, type);
  decorate(variable, spv::Decoration::BuiltIn, {word(built_in)});
  return variable;
}

Id Editor::load_built_in(std::span<const StageVariable> inputs, spv::BuiltIn built_in, Id type) {
  const auto found = std::ranges::find(inputs, std::optional(built_in), &StageVariable::built_in);
  if (found == inputs.end()) return emit(Op::OpLoad, type, {add_built_in(spv::StorageClass::Input, type, built_in)});
  return emit(Op::OpBitcast, type, {emit(Op::OpLoad, found->type, {found->variable})});
}

Id Editor::word_pointer(Id buffer, Id index) {
  return emit(Op::OpAccessChain, pointer_type(spv::StorageClass::StorageBuffer, uint_type()),
              {buffer, uint_constant(0), index});
}

Id Editor::emit(Op opcode, Id type, Words operands) {
  code.push_back({opcode, type, fresh_id(), std::move(operands)});
  return code.back().result;
}

void Editor::emit_statement(Op opcode, Words operands) { code.push_back({opcode, 0, 0, std::move(operands)}); }

Id Editor::begin_function() {
  const Id function = emit(Op::OpFunction, void_type(), {0, declare(Op::OpTypeFunction, 0, {void_type()})});
  emit(Op::OpLabel, 0, {});
  return function;
}

void Editor::begin_wrapper(Id entry_function) {
  const Id wrapper = begin_function();
  for (Instruction& instruction : head) {
    const bool is_mode = instruction.opcode == Op::OpExecutionMode || instruction.opcode == Op::OpExecutionModeId;
    if (!is_mode && instruction.opcode != Op::OpEntryPoint) continue;
    Id& target = instruction.operands[is_mode ? 0 : 1];
    if (target == entry_function) target = wrapper;
  }
}

void Editor::end_function() {
  emit_statement(Op::OpReturn);
  emit_statement(Op::OpFunctionEnd);
}

Words Editor::finish() const {
  std::vector<bool> defined(bound_);
  for (const auto* section : {&head, &declarations, &variables, &code}) {
    for (const Instruction& instruction : *section) defined[instruction.result] = true;
  }
  Words words{spv::MagicNumber, version_, 0, bound_, 0};
  for (const auto* section : {&head, &decorations, &declarations, &variables, &code}) {
    for (const Instruction& instruction : *section) {
      if (section == &decorations && !defined[instruction.operands[0]]) continue;
      const size_t start = words.size();
      words.push_back(word(instruction.opcode));
      if (instruction.type != 0) words.push_back(instruction.type);
      if (instruction.result != 0) words.push_back(instruction.result);
      words.append_range(instruction.operands);
      words[start] |= static_cast<uint32_t>(words.size() - start) << spv::WordCountShift;
    }
  }
  return words;
}

}  // namespace hone::check
