// Either kind of line holds until the next of its kind, or to the end of the block.
#include "lines.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <algorithm>
#include <format>

#include "locate.h"

namespace hone::check {
namespace {

bool is_debug_info(const Module& module, const Instruction& instruction, uint32_t number) {
  return instruction.opcode == Op::OpExtInst && instruction.operands[1] == number &&
         decode_string(module[instruction.operands[0]].operands).starts_with("NonSemantic.Shader.DebugInfo.");
}

std::string place(const Instruction& file, std::optional<uint32_t> line) {
  if (file.opcode != Op::OpString || line.value_or(0) == 0) return {};
  return std::format("{}:{}", decode_string(file.operands), *line);
}

// The stage output that holds the scalar.
const StageVariable* output_at(const Plan& plan, const Region& region, const Scalar& scalar) {
  for (const Attachment& attachment : plan.attachments) {
    if (&plan.regions[attachment.region] == &region) return &attachment.output;
  }
  if (region.role != Role::Captured) return nullptr;
  const std::vector<Shape>& members = plan.captured->record.parts;
  const uint32_t offset = (scalar.offset - region.offset) % plan.captured->stride;
  return &plan.captured->variables[std::ranges::upper_bound(members, offset, {}, &Shape::offset) - members.begin() - 1];
}

}  // namespace

std::string source_line(const Module& module, uint32_t position) {
  bool core_holds = true;
  bool extended_holds = true;
  while (position-- > 0) {
    const Instruction& instruction = module.instructions()[position];
    const Words& operands = instruction.operands;
    if (instruction.opcode == Op::OpLine && core_holds) return place(module[operands[0]], operands[1]);
    if (is_debug_info(module, instruction, NonSemanticShaderDebugInfo100DebugLine) && extended_holds)
      return place(module[module[operands[2]].operands[2]], module.constant(operands[3]));
    core_holds &= instruction.opcode != Op::OpNoLine;
    extended_holds &= !is_debug_info(module, instruction, NonSemanticShaderDebugInfo100DebugNoLine);
    // An OpLine may come just before a block's label.
    if (instruction.opcode == Op::OpLabel && module.instructions()[position - 1].opcode != Op::OpLine) break;
  }
  return {};
}

std::vector<std::string> output_lines(const Stage& stage, const Plan& plan, const Region& region,
                                      const Scalar& scalar) {
  const Module& module = stage.module;
  const StageVariable* output = output_at(plan, region, scalar);
  std::vector<std::string> lines;
  for (const Instruction& store : module.instructions()) {
    if (output == nullptr || (store.opcode != Op::OpStore && store.opcode != Op::OpCopyMemory)) continue;
    const Path path = pointer_path(module, store.operands[0]);
    if (path.root != output->variable) continue;
    if (output->member != no_member && !path.indices.empty() && module.constant(path.indices[0]) != output->member)
      continue;
    std::string line = source_line(module, store.position);
    if (!line.empty() && !std::ranges::contains(lines, line)) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace hone::check
