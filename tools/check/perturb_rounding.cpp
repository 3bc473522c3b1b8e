// Jitters float arithmetic, to measure how far each output may move under other rounding.
//
// By backward error analysis, reassociating or fusing operations equals computing exactly with
// operands that are a few units in the last place off. So each operand is scaled by 1 ± a few such
// units, and each approximated function's result by a little more.
#include <array>

#include "numbers.h"
#include "perturb.h"
#include "rewriter.h"

namespace hone::check {
namespace {

// Choices from this one on jitter harder, to be sure of tipping the values that lie near a threshold.
constexpr uint32_t first_strong_choice = 4;

uint32_t precision_of(const Rewriter& rewriter, const Instruction& instruction) {
  if (rewriter.module.decoration(instruction.result, spv::Decoration::RelaxedPrecision)) return 16;
  const Instruction& type = rewriter.module[instruction.type];
  return rewriter.numeric(type.opcode == Op::OpTypeMatrix ? type.operands[0] : type.result).value().bits;
}

struct Jitter {
  Rewriter& rewriter;
  uint32_t choice;
  uint64_t signs;  // a generator's state

  // One of ±1, ±2, so that the errors of a few operands seldom cancel.
  double next_direction() {
    signs = signs * 6364136223846793005 + 1442695040888963407;
    static constexpr std::array directions{1.0, -1.0, 2.0, -2.0};
    return directions[(signs >> 62) ^ (choice & 1)];
  }

  // `precision` is the width at which the operation may be carried out.
  Id scale(Id value, Id type, uint32_t precision, double units) {
    const Instruction& definition = rewriter.module[type];
    if (definition.opcode == Op::OpTypeMatrix) {
      Words columns;
      for (uint32_t index = 0; index < definition.operands[1]; ++index) {
        const Id column = rewriter.emit(Op::OpCompositeExtract, definition.operands[0], {value, index});
        columns.push_back(scale(column, definition.operands[0], precision, units));
      }
      return rewriter.emit(Op::OpCompositeConstruct, type, columns);
    }
    const auto number = rewriter.numeric(type);
    if (!number || number->kind != Kind::Float) return value;
    const double strength = choice >= first_strong_choice ? 8 : 1;
    const double step = precision == 16 ? epsilon(16) : epsilon(precision) * units * strength;
    const Id factor =
        rewriter.constant(type, [&](uint32_t) { return encode_float(1 + next_direction() * step, number->bits); });
    return rewriter.emit(Op::OpFMul, type, {value, factor});
  }
};

}  // namespace

Words perturb_rounding(const Stage& stage, uint32_t choice) {
  const Module& module = stage.module;
  constexpr double operand_units = 2;
  constexpr double function_units = 16;
  Rewriter rewriter(module);
  Jitter jitter{rewriter, choice, choice / 2};
  return rewriter.rewrite_code([&](Instruction instruction) {
    if (!is_inexact(rewriter, instruction)) return rewriter.code.push_back(std::move(instruction));
    const bool is_function = instruction.opcode == Op::OpExtInst;
    const uint32_t precision = precision_of(rewriter, instruction);
    for (Id& operand : std::span(instruction.operands).subspan(is_function ? 2 : 0)) {
      operand = jitter.scale(operand, module[operand].type, precision, operand_units);
    }
    if (!is_function) return rewriter.code.push_back(std::move(instruction));
    rewriter.emit_changed(instruction,
                          [&](Id result) { return jitter.scale(result, instruction.type, precision, function_units); });
  });
}

}  // namespace hone::check
