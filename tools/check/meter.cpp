// Splits each loop's header:
//
//     header: phis; count
//     test:   if past the limit, report and return
//     rest:   what the header did
//
// A return leaves any nest of loops without touching a phi or a merge block.
#include "meter.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compare.h"
#include "editor.h"
#include "numbers.h"

namespace hone::check {
namespace {

struct LoopCounter {
  Editor& editor;
  Id counter;
  Id allowance;
  Id return_type = 0;  // of the current function; 0 for void

  // The code ends with the header's body, and is to end with the same in a block of its own, which this returns.
  Id split_header(size_t header, Instruction merge) {
    std::vector<Instruction>& code = editor.code;
    const auto first = std::find_if(code.begin() + header + 1, code.end(),
                                    [](const Instruction& at) { return at.opcode != Op::OpPhi; });
    const std::vector<Instruction> body(first, code.end());
    code.erase(first, code.end());

    const Id uint = editor.uint_type();
    const Id count = editor.emit(Op::OpIAdd, uint, {editor.emit(Op::OpLoad, uint, {counter}), editor.uint_constant(1)});
    editor.emit_statement(Op::OpStore, {counter, count});
    const Id limit_pointer = editor.word_pointer(allowance, editor.uint_constant(0));
    const Id limit = editor.emit(Op::OpLoad, uint, {limit_pointer});
    const Id exhausted = editor.emit(Op::OpUGreaterThan, editor.bool_type(), {count, limit});

    const Id test = editor.fresh_id();
    const Id give_up = editor.fresh_id();
    const Id go_on = editor.fresh_id();
    const Id rest = editor.fresh_id();
    if (merge.operands[1] == code[header].result) merge.operands[1] = rest;  // a loop of one block
    merge.operands = {merge.operands[0], merge.operands[1],
                      word(spv::LoopControlMask::DontUnroll)};  // quicker to compile
    code.push_back(std::move(merge));
    editor.emit_statement(Op::OpBranch, {test});
    code.push_back({Op::OpLabel, 0, test});
    editor.emit_statement(Op::OpSelectionMerge, {go_on, 0});
    editor.emit_statement(Op::OpBranchConditional, {exhausted, give_up, go_on});

    code.push_back({Op::OpLabel, 0, give_up});
    editor.emit_statement(Op::OpStore, {limit_pointer, editor.uint_constant(0)});
    if (return_type == 0) {
      editor.emit_statement(Op::OpReturn);
    } else {
      editor.emit_statement(Op::OpReturnValue, {editor.emit(Op::OpUndef, return_type, {})});
    }

    // A merge block cannot be a continue target too.
    code.push_back({Op::OpLabel, 0, go_on});
    editor.emit_statement(Op::OpBranch, {rest});
    code.push_back({Op::OpLabel, 0, rest});
    code.append_range(body);
    return rest;
  }
};

Program instrument(const Program& program, const Plan& plan, uint32_t& branch_count) {
  return transform(program, [&](const Stage& stage) {
    return meter_loops(Module(mark_branches(stage.module, plan.log, branch_count)), plan.meter);
  });
}

}  // namespace

Words meter_loops(const Module& module, Slot allowance) {
  Editor editor(module);
  const Id counter = editor.add_variable(spv::StorageClass::Private, editor.uint_type());
  editor.variables.back().operands.push_back(editor.uint_constant(0));
  LoopCounter meter{editor, counter, editor.add_word_buffer(allowance.set, allowance.binding)};

  std::map<Id, Id> rest_of;  // by header
  size_t label = 0;
  for (Instruction& instruction : std::exchange(editor.code, {})) {
    if (instruction.opcode == Op::OpFunction)
      meter.return_type = module[instruction.type].opcode == Op::OpTypeVoid ? 0 : instruction.type;
    if (instruction.opcode == Op::OpLabel) label = editor.code.size();
    if (instruction.opcode == Op::OpLoopMerge) {
      const Id header = editor.code[label].result;
      rest_of[header] = meter.split_header(label, std::move(instruction));
    } else {
      editor.code.push_back(std::move(instruction));
    }
  }
  for (Instruction& phi : editor.code) {
    if (phi.opcode != Op::OpPhi) continue;
    for (size_t parent = 1; parent < phi.operands.size(); parent += 2) {
      if (rest_of.contains(phi.operands[parent])) phi.operands[parent] = rest_of[phi.operands[parent]];
    }
  }
  return editor.finish();
}

Words mark_branches(const Module& module, Slot log, uint32_t& count) {
  Editor editor(module);
  std::set<Id> sides;
  for (const Instruction& instruction : editor.code) {
    if (instruction.opcode == Op::OpBranchConditional || instruction.opcode == Op::OpSwitch)
      sides.insert(instruction.uses.begin() + 1, instruction.uses.end());
  }
  // All sides come to these.
  for (const Instruction& instruction : editor.code) {
    if (instruction.opcode == Op::OpSelectionMerge || instruction.opcode == Op::OpLoopMerge)
      sides.erase(instruction.operands[0]);
  }
  const Id marks = editor.add_word_buffer(log.set, log.binding);
  bool must_mark = false;
  for (Instruction& instruction : std::exchange(editor.code, {})) {
    if (instruction.opcode != Op::OpPhi && std::exchange(must_mark, sides.contains(instruction.result))) {
      editor.emit_statement(Op::OpStore,
                            {editor.word_pointer(marks, editor.uint_constant(count++)), editor.uint_constant(1)});
    }
    editor.code.push_back(std::move(instruction));
  }
  return editor.finish();
}

Meter::Meter(const Rig& rig, const Program& program, const Specialization& specialization)
    : rig_(rig), pipeline_(rig, instrument(program, rig.plan(), branch_count_), specialization) {}

std::optional<Survey> Meter::survey(Inputs inputs, uint32_t iterations) const {
  const Plan& plan = rig_.plan();
  const Scalar& allowance = plan.regions[plan.meter_region].scalars[0];
  store(inputs.memory, allowance, iterations);
  const std::span marks = rig_.log().first(branch_count_);
  std::ranges::fill(marks, 0);
  const Bytes result = pipeline_.run(inputs);
  if (load(result, allowance) == 0) return std::nullopt;
  Survey survey{output_size(plan, inputs.memory, result)};
  for (uint32_t branch = 0; branch < marks.size(); ++branch) {
    if (marks[branch] != 0) survey.branches.push_back(branch);
  }
  return survey;
}

}  // namespace hone::check
