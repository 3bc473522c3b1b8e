// hone-mutate IN.spv OUT.spv SEED: changes one instruction, to measure what `hone check` catches.
//
// Give it an optimized module, in which every instruction is live. It prints what it changed, and
// exits with 1 if there is nothing to change.
#include <spirv/unified1/GLSL.std.450.h>

#include <array>
#include <print>
#include <random>

#include "../../tools/check/editor.h"
#include "../../tools/check/files.h"
#include "../../tools/cli/failure.h"
#include "../../tools/cli/files.h"

namespace hone::check {
namespace {

using enum spv::Op;

// Each of a pair turns into the other.
constexpr auto opcode_pairs = std::to_array<std::pair<Op, Op>>({
    {OpIAdd, OpISub},
    {OpIMul, OpIAdd},
    {OpSDiv, OpSMod},
    {OpUDiv, OpUMod},
    {OpFAdd, OpFSub},
    {OpFMul, OpFDiv},
    {OpFNegate, OpCopyObject},
    {OpSNegate, OpNot},
    {OpBitwiseAnd, OpBitwiseOr},
    {OpBitwiseXor, OpBitwiseAnd},
    {OpShiftLeftLogical, OpShiftRightLogical},
    {OpShiftRightArithmetic, OpShiftLeftLogical},
    {OpLogicalAnd, OpLogicalOr},
    {OpLogicalNot, OpCopyObject},
    {OpAny, OpAll},
    {OpIEqual, OpINotEqual},
    {OpULessThan, OpUGreaterThanEqual},
    {OpUGreaterThan, OpULessThanEqual},
    {OpSLessThan, OpSGreaterThanEqual},
    {OpSGreaterThan, OpSLessThanEqual},
    {OpFOrdEqual, OpFUnordNotEqual},
    {OpFOrdLessThan, OpFOrdGreaterThanEqual},
    {OpFOrdGreaterThan, OpFOrdLessThanEqual},
    {OpDPdx, OpDPdy},
    {OpAtomicIAdd, OpAtomicISub},
});

constexpr auto glsl_pairs = std::to_array<std::pair<uint32_t, uint32_t>>({
    {GLSLstd450FMin, GLSLstd450FMax},
    {GLSLstd450UMin, GLSLstd450UMax},
    {GLSLstd450SMin, GLSLstd450SMax},
    {GLSLstd450Sin, GLSLstd450Cos},
    {GLSLstd450Floor, GLSLstd450Ceil},
    {GLSLstd450Exp, GLSLstd450Exp2},
    {GLSLstd450Log, GLSLstd450Log2},
    {GLSLstd450Sqrt, GLSLstd450InverseSqrt},
    {GLSLstd450Fma, GLSLstd450FMix},
});

template <typename T, size_t N>
bool swap_by(const std::array<std::pair<T, T>, N>& pairs, T& value) {
  for (const auto& [first, second] : pairs) {
    if (value != first && value != second) continue;
    value = value == first ? second : first;
    return true;
  }
  return false;
}

bool mutate(const Module& module, Instruction& instruction) {
  Words& operands = instruction.operands;
  switch (instruction.opcode) {
    case OpCopyObject: return false;
    case OpStore: instruction = {}; return true;
    case OpSelect:
    case OpBranchConditional: std::swap(operands[1], operands[2]); return operands[1] != operands[2];
    case OpCompositeExtract:
      if (module.type_of(operands[0]).opcode != OpTypeVector) return false;
      operands[1] = (operands[1] + 1) % module.type_of(operands[0]).operands[1];
      return true;
    case OpExtInst:
      return decode_string(module[operands[0]].operands) == "GLSL.std.450" && swap_by(glsl_pairs, operands[1]);
    default: return swap_by(opcode_pairs, instruction.opcode);
  }
}

int run(const std::string& input, const std::string& output, uint32_t seed) {
  const Module module(read_valid_words(input));
  Editor editor(module);
  std::vector<size_t> candidates;
  for (size_t index = 0; index < editor.code.size(); ++index) {
    Instruction copy = editor.code[index];
    if (mutate(module, copy)) candidates.push_back(index);
  }
  for (std::mt19937 random(seed); !candidates.empty();) {
    const auto chosen = candidates.begin() + random() % candidates.size();
    Editor mutant = editor;
    mutate(module, mutant.code[*chosen]);
    std::erase_if(mutant.code, [](const Instruction& at) { return at.opcode == OpNop; });
    if (const Words words = mutant.finish(); !validation_error(words)) {
      cli::write_file(output, std::as_bytes(std::span(words)));
      const Instruction& original = editor.code[*chosen];
      std::println("{} %{}", spv::OpToString(original.opcode),
                   original.result != 0 ? original.result : original.operands[0]);
      return 0;
    }
    candidates.erase(chosen);
  }
  throw cli::file_failure(input, "no instruction to change");
}

}  // namespace
}  // namespace hone::check

int main(int count, char** values) {
  try {
    if (count != 4) throw hone::cli::Failure{hone::cli::exit_usage, "usage: hone-mutate IN.spv OUT.spv SEED"};
    return hone::check::run(values[1], values[2], std::strtoul(values[3], nullptr, 10));
  } catch (const hone::cli::Failure& failure) {
    std::println(stderr, "{}", failure.message);
    return failure.status;
  }
}
