// The constant evaluator against the device, on edge values at every width.
//
// Nothing here lists the opcodes. It offers each one many signatures, and tests those that both the
// evaluator and the validator accept, so an opcode that the evaluator learns is tested at once.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <format>
#include <print>

#include "../../tools/check/pipeline.h"
#include "generator.h"
#include "ir/opcodes.h"
#include "rules/evaluate.h"
#include "toolchain.h"

namespace hone {
namespace {

constexpr uint32_t cases_per_form = 512;
constexpr uint32_t workgroup_size = 64;
constexpr size_t most_operands = 4;

constexpr auto scalars = std::to_array<Shape>({{ScalarKind::boolean, 1, 1},
                                               {ScalarKind::integer, 8, 1},
                                               {ScalarKind::integer, 16, 1},
                                               {ScalarKind::integer, 32, 1},
                                               {ScalarKind::integer, 64, 1},
                                               {ScalarKind::floating, 16, 1},
                                               {ScalarKind::floating, 32, 1},
                                               {ScalarKind::floating, 64, 1}});

// As it lies in the buffer.
struct Record {
  std::array<std::array<uint64_t, max_lanes>, most_operands> operands;
  std::array<uint64_t, max_lanes> result;
};

// An opcode with one choice of shapes, and the evaluator's answers for it.
struct Form {
  Shape result;
  std::vector<Shape> operands;
  std::vector<Record> cases{};
};

Shape with_lanes(Shape shape, uint8_t lanes) { return {shape.kind, shape.width, lanes}; }

uint64_t edge_value(random::Dice& dice, Shape shape) {
  const uint64_t sign = uint64_t{1} << (shape.width - 1);
  if (shape.kind != ScalarKind::floating) {
    const uint64_t width = shape.width;
    const std::array<uint64_t, 14> edges{0,
                                         1,
                                         2,
                                         3,
                                         7,
                                         width - 1,
                                         width,
                                         sign,
                                         sign - 1,
                                         sign + 1,
                                         ~uint64_t{0},
                                         ~uint64_t{1},
                                         dice.bits(),
                                         dice.below(40)};
    return dice.pick(edges) & low_bits(shape.width);
  }
  constexpr auto edges =
      std::to_array<double>({0,     1,   0.5, 1.5,   2,     2.5,    3,      0.1,    0.75, 0.999,    7.25,
                             127.5, 255, 256, 32767, 65504, 0x1p31, 0x1p32, 0x1p63, 1e-3, INFINITY, NAN});
  return float_bits(dice.pick(edges), shape.width) | (dice.percent(35) ? sign : 0);
}

// Vulkan rounds these correctly, or they give no float. For the rest it has only bounds or formulas.
bool is_exact(Op op, Shape result) {
  using enum Op;
  constexpr std::array exact{FAdd,
                             FSub,
                             FMul,
                             VectorTimesScalar,
                             FNegate,
                             ConvertSToF,
                             ConvertUToF,
                             Bitcast,
                             Select,
                             GlslRoundEven,
                             GlslTrunc,
                             GlslFloor,
                             GlslCeil,
                             GlslFAbs,
                             GlslStep,
                             GlslLdexp,
                             GlslUnpackHalf2x16,
                             GlslPackDouble2x32};
  return result.kind != ScalarKind::floating || std::ranges::contains(exact, op);
}

// Outside this range Vulkan's bounds are void, or cancellation makes them as large as the result.
bool is_moderate(const Lanes& value) {
  return value.shape.kind != ScalarKind::floating ||
         std::all_of(value.bits.begin(), value.bits.begin() + value.shape.lanes,
                     [&](uint64_t bits) { return std::abs(float_value(bits, value.shape.width)) <= 2; });
}

void add_cases(Op op, Form& form) {
  random::Dice dice(1);
  // A device may flush denormals unless it is told not to, and lavapipe cannot be told.
  const FloatControls controls{.flush_denormals = 16 | 32 | 64, .preserve_specials = 16 | 32 | 64};
  for (uint32_t draw = 0; draw < (form.cases.empty() ? 80 : 50000) && form.cases.size() < cases_per_form; ++draw) {
    Record record{};
    std::vector<Lanes> operands;
    for (const Shape shape : form.operands) {
      Lanes operand{shape};
      do {
        for (uint32_t lane = 0; lane < shape.lanes; ++lane) operand.bits.at(lane) = edge_value(dice, shape);
      } while (!is_exact(op, form.result) && !is_moderate(operand));
      record.operands.at(operands.size()) = operand.bits;
      operands.push_back(operand);
    }
    if (const std::optional<Lanes> result = evaluate(op, form.result, operands, controls)) {
      record.result = result->bits;
      form.cases.push_back(record);
    }
  }
}

std::string type_name(Shape shape) {
  if (shape.kind == ScalarKind::boolean) return shape.lanes == 1 ? "bool" : std::format("bvec{}", shape.lanes);
  const bool is_float = shape.kind == ScalarKind::floating;
  if (shape.lanes == 1) return std::format("{}{}_t", is_float ? "float" : "uint", shape.width);
  return std::format("{}{}vec{}", is_float ? 'f' : 'u', shape.width, shape.lanes);
}

// GL_EXT_spirv_intrinsics lets GLSL name any instruction.
std::string declare(const std::string& name, const std::string& instruction, Shape result,
                    const std::vector<Shape>& operands) {
  std::vector<std::string> parameters;
  std::ranges::transform(operands, std::back_inserter(parameters), type_name);
  return std::format("spirv_instruction({}) {} {}({:n:s});\n", instruction, type_name(result), name, parameters);
}

// The integers that hold a shape's bits.
Shape bits_of(Shape shape) {
  return shape.kind == ScalarKind::floating ? Shape{ScalarKind::integer, shape.width, shape.lanes} : shape;
}

const char* bitcast_name(Shape shape, bool to_float) {
  if (shape.kind != ScalarKind::floating) return "";
  if (shape.width == 16) return to_float ? "uint16BitsToFloat16" : "float16BitsToUint16";
  if (shape.width == 32) return to_float ? "uintBitsToFloat" : "floatBitsToUint";
  return to_float ? "uint64BitsToDouble" : "doubleBitsToUint64";
}

std::string shader(Op op, std::span<const Form> forms) {
  std::string instruction = std::format("id = {}", grammar(op).number);
  if (grammar(op).category == OpCategory::glsl) instruction += ", set = \"GLSL.std.450\"";
  if (op >= Op::SDot && op <= Op::SUDotAccSat) instruction.insert(0, "capabilities = [6016, 6019], ");  // dot products
  std::string declarations;
  std::string body;
  for (size_t index = 0; index < forms.size(); ++index) {
    const Form& form = forms[index];
    const std::string record = std::format("records[{} + gl_GlobalInvocationID.x]", index * cases_per_form);
    std::vector<std::string> arguments;
    arguments.reserve(form.operands.size());
    for (const Shape shape : form.operands) {
      arguments.push_back(std::format("{}({}({}.operands[{}]))", bitcast_name(shape, true), type_name(bits_of(shape)),
                                      record, arguments.size()));
    }
    declarations += declare(std::format("op{}", index), instruction, form.result, form.operands);
    body += std::format("{}.result.{} = {}({}(op{}({:n:s})));\n", record, std::string_view("xyzw", form.result.lanes),
                        type_name({ScalarKind::integer, 64, form.result.lanes}), bitcast_name(form.result, false),
                        index, arguments);
  }
  return std::format(R"(#version 460
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    #extension GL_EXT_spirv_intrinsics : require
    spirv_execution_mode(capabilities = [4466], 4461, 32);  // SignedZeroInfNanPreserve
    layout(local_size_x = {}) in;
    struct Record {{ u64vec4 operands[{}]; u64vec4 result; }};
    layout(binding = 0) buffer Records {{ Record records[{}]; }};
    {} void main() {{ {} }})",
                     workgroup_size, most_operands, forms.size() * cases_per_form, declarations, body);
}

bool is_valid(Op op, const Form& form) {
  try {
    random::validate(random::compile(shader(op, {&form, 1}), 3), 3);
    return true;
  } catch (const random::Rejected&) {
    return false;
  }
}

std::vector<Form> candidate_forms(Shape x) {
  constexpr Shape word{ScalarKind::integer, 32, 1};
  constexpr Shape byte{ScalarKind::integer, 8, 1};
  const Shape scalar = with_lanes(x, 1);
  std::vector<Form> forms{{x, {x, x, x}},
                          {x, {x, byte, word}},
                          {x, {x, x, word, byte}},
                          {x, {with_lanes(scalars[0], x.lanes), x, x}},
                          {scalar, {x, x, scalar}}};
  if (x.lanes > 1) forms.insert(forms.end(), {{x, {x, scalar}}, {x, {x, x, scalar}}, {word, {x, x, word}}});
  if (scalar != word) forms.push_back({x, {x, with_lanes(word, x.lanes)}});
  for (const Shape result : scalars) {
    for (uint8_t lanes = 1; lanes <= max_lanes; ++lanes) {
      forms.insert(forms.end(), {{with_lanes(result, lanes), {x}}, {with_lanes(result, lanes), {x, x}}});
    }
  }
  return forms;
}

// For each scalar type, the forms with the first number of lanes that has any.
std::vector<Form> forms_of(Op op) {
  std::vector<Form> forms;
  bool is_known = false;
  for (const Shape scalar : scalars) {
    const size_t before = forms.size();
    for (const uint8_t lanes : {2, 3, 4, 1}) {
      if (forms.size() != before) break;
      for (Form& form : candidate_forms(with_lanes(scalar, lanes))) {
        add_cases(op, form);
        if (form.cases.empty()) continue;
        is_known = true;
        if (is_valid(op, form)) forms.push_back(std::move(form));
      }
    }
  }
  // The shaders here do not ask for the extension that FmaKHR needs; the unit tests cover it.
  EXPECT_TRUE(!is_known || !forms.empty() || op == Op::FmaKHR) << grammar(op).name << " goes untested";
  return forms;
}

std::vector<Record> run(const check::Device& device, Op op, const std::vector<Form>& forms) {
  const check::Module module(random::compile(shader(op, forms), 3));
  const check::Program program{{module, check::reflect(module, *check::entry_points(module).at(0))}};
  const check::Plan plan = check::make_plan(program, check::Aliasing::Separate);
  const check::Rig rig(device, plan);

  std::vector<Record> records;
  for (const Form& form : forms) {
    for (size_t index = 0; index < cases_per_form; ++index) {
      records.push_back({form.cases[index % form.cases.size()].operands, {}});
    }
  }
  check::Inputs inputs{.memory = check::Bytes(plan.size), .workgroups = {cases_per_form / workgroup_size, 1, 1}};
  const size_t size = records.size() * sizeof(Record);
  std::memcpy(inputs.memory.data() + plan.regions.at(0).offset, records.data(), size);
  const check::Bytes after = check::Pipeline(rig, program, {}).run(inputs);
  std::memcpy(records.data(), after.data() + plan.regions.at(0).offset, size);
  return records;
}

bool agree(Op op, Shape shape, uint64_t evaluated, uint64_t found) {
  if (evaluated == found) return true;
  if (shape.kind != ScalarKind::floating) return false;
  const double a = float_value(evaluated, shape.width);
  const double b = float_value(found, shape.width);
  if (std::isnan(a) && std::isnan(b)) return true;
  if (is_exact(op, shape)) return false;
  // The loosest of Vulkan's bounds: 2^-7 for a sine of 16 bits and 2^-11 for one of 32.
  return std::abs(a - b) <= (shape.width == 16 ? 0x1p-7 : 0x1p-11) * std::max(1.0, std::abs(a));
}

void compare(Op op, const Form& form, std::span<const Record> found) {
  for (size_t index = 0; index < form.cases.size(); ++index) {
    const Record& record = form.cases[index];
    for (uint32_t lane = 0; lane < form.result.lanes; ++lane) {
      if (agree(op, form.result, record.result.at(lane), found[index].result.at(lane))) continue;
      std::string operands;
      for (size_t at = 0; at < form.operands.size(); ++at) {
        operands += std::format(" {}({:n:#x})", type_name(form.operands[at]),
                                std::span(record.operands.at(at)).first(form.operands[at].lanes));
      }
      ADD_FAILURE() << std::format("{} {}{}: lane {} is {:#x}, but {:#x} on the device", type_name(form.result),
                                   grammar(op).name, operands, lane, record.result.at(lane),
                                   found[index].result.at(lane));
      return;
    }
  }
}

TEST(EvaluatorOnDevice, AgreesOnEdgeValues) {
  const check::Device device("");
  size_t opcodes = 0;
  size_t form_count = 0;
  for (uint32_t number = 0; number < op_count; ++number) {
    const auto op = static_cast<Op>(number);
    if (traits(op).kind > Kind::guarded) continue;
    const std::vector<Form> forms = forms_of(op);
    if (forms.empty()) continue;
    ++opcodes;
    form_count += forms.size();
    const std::vector<Record> found = run(device, op, forms);
    for (size_t index = 0; index < forms.size(); ++index) {
      compare(op, forms[index], std::span(found).subspan(index * cases_per_form, cases_per_form));
    }
  }
  std::println("{} opcodes in {} forms", opcodes, form_count);
  EXPECT_GE(opcodes, 148U);
}

}  // namespace
}  // namespace hone
