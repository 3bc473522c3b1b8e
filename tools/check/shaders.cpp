// Writes the SPIR-V that moves stage variables to and from a buffer of records, a scalar at a time.
#include "shaders.h"

#include <algorithm>
#include <format>

#include "editor.h"

namespace hone::check {
namespace {

using spv::Decoration;
using spv::StorageClass;

// One vertex's record, in a buffer of 32-bit words.
struct Record {
  Id buffer;
  Id first_word;
};

Record open_record(Editor& editor, Slot slot, uint32_t stride, Id vertex) {
  return {editor.add_word_buffer(slot.set, slot.binding),
          editor.emit(Op::OpIMul, editor.uint_type(), {vertex, editor.uint_constant(stride / 4)})};
}

Id word_pointer(Editor& editor, const Record& record, uint32_t offset) {
  const Id index = editor.emit(Op::OpIAdd, editor.uint_type(), {record.first_word, editor.uint_constant(offset / 4)});
  return editor.word_pointer(record.buffer, index);
}

// Changes the width of a 16-bit scalar to that of its word, or back.
Id resize(Editor& editor, const Shape& scalar, Id type, Id value) {
  if (scalar.kind == Kind::Float) return editor.emit(Op::OpFConvert, type, {value});
  return editor.emit(scalar.kind == Kind::Signed ? Op::OpSConvert : Op::OpUConvert, type, {value});
}

Id widened_type(Editor& editor, const Shape& scalar) {
  if (scalar.kind == Kind::Float) return editor.declare(Op::OpTypeFloat, 0, {scalar.bits});
  return editor.declare(Op::OpTypeInt, 0, {scalar.bits, scalar.kind == Kind::Signed ? 1U : 0U});
}

Id cast(Editor& editor, Id from, Id to, Id value) {
  return from == to ? value : editor.emit(Op::OpBitcast, to, {value});
}

Id read_scalar(Editor& editor, const Record& record, uint32_t offset, const Shape& scalar) {
  Words words;
  for (uint32_t byte = 0; byte < scalar.bits / 8; byte += 4) {
    words.push_back(editor.emit(Op::OpLoad, editor.uint_type(), {word_pointer(editor, record, offset + byte)}));
  }
  const Id raw_type = editor.vector_type(editor.uint_type(), scalar.bits / 32);
  const Id raw = words.size() == 1 ? words[0] : editor.emit(Op::OpCompositeConstruct, raw_type, words);
  const Id wide_type = widened_type(editor, scalar);
  const Id wide = cast(editor, raw_type, wide_type, raw);
  return wide_type == scalar.type ? wide : resize(editor, scalar, scalar.type, wide);
}

void write_scalar(Editor& editor, const Record& record, uint32_t offset, const Shape& scalar, Id value) {
  const uint32_t count = scalar.bits / 32;
  const Id wide_type = widened_type(editor, scalar);
  const Id wide = wide_type == scalar.type ? value : resize(editor, scalar, wide_type, value);
  const Id raw = cast(editor, wide_type, editor.vector_type(editor.uint_type(), count), wide);
  for (uint32_t index = 0; index < count; ++index) {
    const Id part = count == 1 ? raw : editor.emit(Op::OpCompositeExtract, editor.uint_type(), {raw, index});
    editor.emit_statement(Op::OpStore, {word_pointer(editor, record, offset + index * 4), part});
  }
}

Id output_pointer(Editor& editor, const StageVariable& output, const Leaf& leaf) {
  Words chain{output.variable};
  if (output.member != no_member) chain.push_back(editor.uint_constant(output.member));
  for (const uint32_t index : leaf.path) chain.push_back(editor.uint_constant(index));
  return editor.emit(Op::OpAccessChain, editor.pointer_type(StorageClass::Output, leaf.scalar.type), chain);
}

void record_to_output(Editor& editor, const Record& record, uint32_t offset, const StageVariable& output,
                      const Shape& shape) {
  for_each_leaf(shape, [&](const Leaf& leaf) {
    const Id value = read_scalar(editor, record, offset + leaf.offset, leaf.scalar);
    editor.emit_statement(Op::OpStore, {output_pointer(editor, output, leaf), value});
  });
}

void output_to_record(Editor& editor, const Record& record, uint32_t offset, const StageVariable& output,
                      const Shape& shape) {
  for_each_leaf(shape, [&](const Leaf& leaf) {
    const Id value = editor.emit(Op::OpLoad, leaf.scalar.type, {output_pointer(editor, output, leaf)});
    write_scalar(editor, record, offset + leaf.offset, leaf.scalar, value);
  });
}

Id load_vertex_index(Editor& editor, std::span<const StageVariable> inputs) {
  return editor.load_built_in(inputs, spv::BuiltIn::VertexIndex, editor.uint_type());
}

// The new entry point sets the outputs from the blank record, calls the old one and copies them back.
Words capture_outputs(const Stage& stage, const VertexRecords& records) {
  const Module& module = stage.module;
  Editor editor(module);
  editor.begin_wrapper(stage.interface.function);
  const Record record =
      open_record(editor, records.slot, records.stride, load_vertex_index(editor, stage.interface.inputs));
  const auto copy_all = [&](auto copy, bool initialized_too) {
    for (size_t index = 0; index < records.variables.size(); ++index) {
      const auto output = std::ranges::find_if(
          stage.interface.outputs, [&](const StageVariable& at) { return same_place(at, records.variables[index]); });
      if (output == stage.interface.outputs.end()) continue;
      const Shape shape = stage_shape(module, output->type);
      const Shape& planned = records.record.parts[index];
      if (size_of(shape) != size_of(planned)) throw InterfaceChanged(std::format("{} has another type", planned.name));
      if (initialized_too || module[output->variable].operands.size() == 1)
        copy(editor, record, planned.offset, *output, shape);
    }
  };
  copy_all(record_to_output, false);
  editor.emit(Op::OpFunctionCall, editor.void_type(), {stage.interface.function});
  copy_all(output_to_record, true);
  editor.end_function();
  return editor.finish();
}

// The vertex stage is cut from the fragment module, so that the types on both sides are the same.
Words feed_inputs(const Stage& stage, const VertexRecords& records, Slot corners) {
  const Module& module = stage.module;
  Editor editor(module);
  editor.code.clear();
  editor.variables.clear();
  std::erase_if(editor.head, [](const Instruction& at) {
    return at.opcode == Op::OpEntryPoint || at.opcode == Op::OpExecutionMode || at.opcode == Op::OpExecutionModeId;
  });
  Instruction entry_point{Op::OpEntryPoint, 0, 0, encode_string("main")};
  entry_point.operands.insert(entry_point.operands.begin(),
                              {word(spv::ExecutionModel::Vertex), editor.begin_function()});
  editor.head.push_back(entry_point);

  const Id vertex = load_vertex_index(editor, {});
  const Record record = open_record(editor, records.slot, records.stride, vertex);
  std::map<Id, Id> outputs;  // by input variable
  for (StageVariable variable : stage.interface.inputs) {
    if (variable.built_in) continue;
    const auto planned =
        std::ranges::find_if(records.variables, [&](const StageVariable& at) { return same_place(at, variable); });
    const Shape shape = stage_shape(module, variable.type);
    if (planned == records.variables.end() ||
        size_of(shape) != size_of(records.record.parts[planned - records.variables.begin()])) {
      throw InterfaceChanged(std::format("the output reads {}, which the input does not have there", variable.name));
    }
    Id& output = outputs[variable.variable];
    if (output == 0) output = editor.add_variable(StorageClass::Output, module.pointee_of(variable.variable).result);
    if (variable.member == no_member) editor.decorate(output, Decoration::Location, {variable.location});
    if (variable.member == no_member && variable.component != 0)
      editor.decorate(output, Decoration::Component, {variable.component});
    variable.variable = output;
    record_to_output(editor, record, records.record.parts[planned - records.variables.begin()].offset, variable, shape);
  }

  const Shape corner = array_of({.kind = Kind::Float, .bits = 32, .type = editor.declare(Op::OpTypeFloat, 0, {32})}, 4);
  const Id position =
      editor.add_built_in(StorageClass::Output, editor.vector_type(corner.parts[0].type, 4), spv::BuiltIn::Position);
  record_to_output(editor, open_record(editor, corners, size_of(corner), vertex), 0, {.variable = position}, corner);
  editor.end_function();
  return editor.finish();
}

}  // namespace

std::vector<Shader> make_shaders(const Plan& plan, const Program& program) {
  std::vector<Shader> shaders;
  if (plan.fed) {
    shaders.push_back({spv::ExecutionModel::Vertex, "main", feed_inputs(program.front(), *plan.fed, plan.corners)});
  }
  for (const Stage& stage : program) {
    const bool is_captured = plan.captured && &stage == &program.back();
    shaders.push_back({stage.interface.model, stage.interface.name,
                       is_captured ? capture_outputs(stage, *plan.captured) : stage.module.words()});
  }
  return shaders;
}

}  // namespace hone::check
