// Each section of the module is a string of lines, joined at the end.
#include "shader_text.h"

#include <utility>

namespace hone::bench {
namespace {

constexpr std::string_view preamble = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %words ArrayStride 4
OpDecorate %Block Block
OpMemberDecorate %Block 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
)";

constexpr std::string_view common_globals = R"(%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%words = OpTypeRuntimeArray %uint
%Block = OpTypeStruct %words
%buffer = OpTypePointer StorageBuffer %Block
%element = OpTypePointer StorageBuffer %uint
%local = OpTypePointer Function %uint
%procedure = OpTypeFunction %void
%unary = OpTypeFunction %uint %local
%data = OpVariable %buffer StorageBuffer
)";

}  // namespace

ShaderText::ShaderText() {
  append(current_.head, "%main = OpFunction %void None %procedure");
  define(current_.head, "OpLabel");
}

std::string ShaderText::finish() {
  statement("OpReturn");
  statement("OpFunctionEnd");
  return std::format("{}{}{}{}{}{}{}", preamble, decorations_, common_globals, globals_, current_.head, current_.code,
                     functions_);
}

void ShaderText::append(std::string& section, std::string_view instruction) {
  section.append(instruction).push_back('\n');
  ++instruction_count_;
}

Id ShaderText::define(std::string& section, std::string_view instruction) {
  Id id = fresh();
  append(section, std::format("{} = {}", id, instruction));
  return id;
}

void ShaderText::decorate(std::string_view instruction) { append(decorations_, instruction); }
Id ShaderText::global(std::string_view instruction) { return define(globals_, instruction); }
Id ShaderText::value(std::string_view instruction) { return define(current_.code, instruction); }
void ShaderText::statement(std::string_view instruction) { append(current_.code, instruction); }

Id ShaderText::constant(uint32_t number) {
  Id id = std::format("%c{}", number);
  if (constants_.insert(number).second) append(globals_, std::format("{} = OpConstant %uint {}", id, number));
  return id;
}

Id ShaderText::binary(std::string_view opcode, const Id& left, const Id& right) {
  return value(std::format("{} %uint {} {}", opcode, left, right));
}

Id ShaderText::less(const Id& left, const Id& right) {
  return value(std::format("OpULessThan %bool {} {}", left, right));
}

Id ShaderText::local(std::string_view pointer_type) {
  return define(current_.head, std::format("OpVariable {} Function", pointer_type));
}

Id ShaderText::binding(uint32_t number) {
  Id buffer = global("OpVariable %buffer StorageBuffer");
  decorate(std::format("OpDecorate {} DescriptorSet 1", buffer));
  decorate(std::format("OpDecorate {} Binding {}", buffer, number));
  return buffer;
}

Id ShaderText::element(const Id& index, const Id& buffer) {
  return value(std::format("OpAccessChain %element {} {} {}", buffer, constant(0), index));
}

void ShaderText::update(const Id& target, std::string_view opcode, const Id& operand) {
  store(target, binary(opcode, load(target), operand));
}

void ShaderText::branch(const Id& condition, const Body& then, const Body& otherwise) {
  const Id merge = fresh(), then_label = fresh(), else_label = otherwise ? fresh() : merge;
  statement(std::format("OpSelectionMerge {} None", merge));
  statement(std::format("OpBranchConditional {} {} {}", condition, then_label, else_label));
  const auto arm = [&](const Id& start, const Body& body) {
    label(start);
    body();
    statement("OpBranch " + merge);
  };
  arm(then_label, then);
  if (otherwise) arm(else_label, otherwise);
  label(merge);
}

void ShaderText::loop(const Id& limit, const std::function<void(const Id& counter)>& body) {
  const Id counter = local(), header = fresh(), test = fresh(), start = fresh(), step = fresh(), merge = fresh();
  const auto enter = [&](const Id& block) {
    statement("OpBranch " + block);
    label(block);
  };
  store(counter, constant(0));
  enter(header);
  statement(std::format("OpLoopMerge {} {} None", merge, step));
  enter(test);
  statement(std::format("OpBranchConditional {} {} {}", less(load(counter), limit), start, merge));
  label(start);
  body(counter);
  enter(step);
  update(counter, "OpIAdd", constant(1));
  statement("OpBranch " + header);
  label(merge);
}

Id ShaderText::function(const std::function<Id(const Id& parameter)>& body) {
  Function outer = std::exchange(current_, {});
  Id id = define(current_.head, "OpFunction %uint None %unary");
  const Id parameter = define(current_.head, "OpFunctionParameter %local");
  define(current_.head, "OpLabel");
  statement("OpReturnValue " + body(parameter));
  statement("OpFunctionEnd");
  functions_.append(current_.head).append(current_.code);
  current_ = std::move(outer);
  return id;
}

Id ShaderText::call(const Id& callee, const Id& argument) {
  const Id parameter = local();
  store(parameter, argument);
  return value(std::format("OpFunctionCall %uint {} {}", callee, parameter));
}

}  // namespace hone::bench
