// Jitters float arithmetic, to measure how far each output may move under other rounding.
//
// By backward error analysis, reassociating or fusing operations equals computing exactly with
// operands that are a few units in the last place off. So each operand is scaled by 1 ± a few such
// units, and each approximated function's result by a little more.

#include "numbers.h"
#include "perturb.h"
#include "random.h"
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
  Random random;

  // Errors of many sizes seldom cancel.
  double next_error(uint32_t precision, double units) {
    const double sign = random.one_in(2) == (choice % 2 == 0) ? 1 : -1;
    if (precision == 16) return sign * (1 + random.below(3)) * epsilon(16);
    const double strength = choice >= first_strong_choice ? 8 : 1;
    return sign * (1 + random.below(8)) * units * strength * epsilon(precision);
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
    const Id factor =
        rewriter.constant(type, [&](uint32_t) { return encode_float(1 + next_error(precision, units), number->bits); });
    return rewriter.emit(Op::OpFMul, type, {value, factor});
  }
};

}  // namespace

Words perturb_rounding(const Stage& stage, uint32_t choice) {
  const Module& module = stage.module;
  constexpr double operand_units = 1;
  constexpr double function_units = 4;
  Rewriter rewriter(module);
  Jitter jitter{rewriter, choice, Random(choice / 2)};
  rewriter.rewrite_code([&](Instruction instruction) {
    if (!is_inexact(rewriter, instruction)) return rewriter.code.push_back(std::move(instruction));
    const bool is_function = instruction.opcode == Op::OpExtInst;
    const uint32_t precision = precision_of(rewriter, instruction);
    // The errors of two factors would only add up, or cancel.
    const bool is_product = instruction.opcode == Op::OpFMul || instruction.opcode == Op::OpFDiv;
    for (Id& operand :
         std::span(instruction.operands).subspan(is_function ? 2 : 0, is_product ? 1 : std::dynamic_extent)) {
      operand = jitter.scale(operand, module[operand].type, precision, operand_units);
    }
    if (!is_function) return rewriter.code.push_back(std::move(instruction));
    rewriter.emit_changed(instruction,
                          [&](Id result) { return jitter.scale(result, instruction.type, precision, function_units); });
  });
  return rewriter.finish();
}

}  // namespace hone::check
