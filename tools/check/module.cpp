// Parses and validates with SPIRV-Tools, and indexes the result by id.
#include "module.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <memory>

namespace hone::check {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

spv_context context() {
  static const Owned<spv_context_t> context(spvContextCreate(SPV_ENV_VULKAN_1_4), spvContextDestroy);
  return context.get();
}

spv_result_t append_instruction(void* list, const spv_parsed_instruction_t* parsed) {
  Instruction instruction{.opcode = Op{parsed->opcode}, .type = parsed->type_id, .result = parsed->result_id};
  const int skipped = 1 + (parsed->type_id != 0 ? 1 : 0) + (parsed->result_id != 0 ? 1 : 0);
  instruction.operands.assign(parsed->words + skipped, parsed->words + parsed->num_words);
  for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands)) {
    if (operand.type == SPV_OPERAND_TYPE_ID) instruction.uses.push_back(parsed->words[operand.offset]);
  }
  auto& instructions = *static_cast<std::vector<Instruction>*>(list);
  instruction.position = static_cast<uint32_t>(instructions.size());
  instructions.push_back(std::move(instruction));
  return SPV_SUCCESS;
}

// The operands after the target, if `annotation` is the `whole` or `part` instruction for `member`.
std::span<const uint32_t> payload(const Instruction& annotation, Op whole, Op part, uint32_t member) {
  const std::span operands(annotation.operands);
  if (annotation.opcode == whole && member == no_member) return operands.subspan(1);
  if (annotation.opcode == part && operands[1] == member) return operands.subspan(2);
  return {};
}

}  // namespace

Module::Module(Words words) : words_(std::move(words)) {
  if (spvBinaryParse(context(), &instructions_, words_.data(), words_.size(), nullptr, append_instruction, nullptr) !=
      SPV_SUCCESS) {
    throw std::runtime_error("not a SPIR-V module");
  }
  const Id bound = std::ranges::max_element(instructions_, {}, &Instruction::result)->result + 1;
  definitions_.resize(bound, UINT32_MAX);
  annotations_.resize(bound);
  for (uint32_t index = 0; index < instructions_.size(); ++index) {
    const Instruction& instruction = instructions_[index];
    if (instruction.result != 0) definitions_[instruction.result] = index;
    switch (instruction.opcode) {
      case Op::OpName:
      case Op::OpMemberName:
      case Op::OpDecorate:
      case Op::OpMemberDecorate: annotations_.at(instruction.operands[0]).push_back(index); break;
      case Op::OpDecorationGroup: throw Unsupported("decoration groups are not supported");
      default: break;
    }
  }
}

std::optional<uint32_t> Module::decoration(Id id, spv::Decoration decoration, uint32_t member) const {
  for (const uint32_t index : annotations_.at(id)) {
    const auto rest = payload(instructions_[index], Op::OpDecorate, Op::OpMemberDecorate, member);
    if (!rest.empty() && rest[0] == word(decoration)) return rest.size() > 1 ? rest[1] : 0;
  }
  return std::nullopt;
}

std::string Module::name(Id id, uint32_t member) const {
  for (const uint32_t index : annotations_.at(id)) {
    const auto rest = payload(instructions_[index], Op::OpName, Op::OpMemberName, member);
    if (!rest.empty()) return decode_string(rest);
  }
  return {};
}

std::optional<uint32_t> Module::constant(Id id) const {
  const Instruction& definition = (*this)[id];
  switch (definition.opcode) {
    case Op::OpConstant:
    case Op::OpSpecConstant: return definition.operands[0];
    case Op::OpSpecConstantTrue: return 1;
    case Op::OpSpecConstantFalse:
    case Op::OpConstantNull: return 0;
    default: return std::nullopt;
  }
}

std::optional<uint32_t> Module::array_length(const Instruction& type) const {
  if (type.opcode != Op::OpTypeArray) return std::nullopt;
  return constant(type.operands[1]);
}

std::vector<spv::Capability> Module::capabilities() const {
  std::vector<spv::Capability> found;
  for (const Instruction& instruction : instructions_) {
    if (instruction.opcode != Op::OpCapability) break;
    found.push_back(spv::Capability{instruction.operands[0]});
  }
  return found;
}

bool Module::declares(spv::Capability capability) const { return std::ranges::contains(capabilities(), capability); }

Words without_unroll_hints(Words words) {
  constexpr size_t header_words = 5;
  for (size_t at = header_words; at < words.size(); at += words[at] >> spv::WordCountShift) {
    if (Op{words[at] & spv::OpCodeMask} == Op::OpLoopMerge) words[at + 3] &= ~word(spv::LoopControlMask::Unroll);
  }
  return words;
}

std::optional<std::string> validation_error(std::span<const uint32_t> words) {
  const Owned<spv_validator_options_t> options(spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
  spvValidatorOptionsSetScalarBlockLayout(options.get(), true);
  spvValidatorOptionsSetWorkgroupScalarBlockLayout(options.get(), true);
  spvValidatorOptionsSetAllowOffsetTextureOperand(options.get(), true);
  spvValidatorOptionsSetAllowVulkan32BitBitwise(options.get(), true);
  spvValidatorOptionsSetFriendlyNames(options.get(), false);
  spv_const_binary_t binary{words.data(), words.size()};
  spv_diagnostic raw = nullptr;
  const spv_result_t result = spvValidateWithOptions(context(), options.get(), &binary, &raw);
  const Owned<spv_diagnostic_t> diagnostic(raw, spvDiagnosticDestroy);
  if (result == SPV_SUCCESS) return std::nullopt;
  const std::string_view text = diagnostic ? diagnostic->error : "rejected by the validator";
  return std::string(text.substr(0, text.find('\n')));
}

std::string decode_string(std::span<const uint32_t> words) {
  std::string text;
  for (size_t index = 0; index < words.size_bytes(); ++index) {
    const auto letter = static_cast<char>(words[index / 4] >> (index % 4 * 8));
    if (letter == 0) break;
    text += letter;
  }
  return text;
}

Words encode_string(std::string_view text) {
  Words words(text.size() / 4 + 1);
  for (size_t index = 0; index < text.size(); ++index) {
    words[index / 4] |= uint32_t{static_cast<uint8_t>(text[index])} << (index % 4 * 8);
  }
  return words;
}

}  // namespace hone::check
