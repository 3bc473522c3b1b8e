// A whole program: its memory, its functions and main.
//
// Every buffer is cut into cells of 48 bytes, one for each invocation, so a program stays free of
// races when its bindings are the same memory.
#include "generator.h"

#include <array>
#include <format>

namespace hone::random {
namespace {

constexpr uint32_t team_size = 16;
constexpr uint32_t most_workgroups = 8;  // that hone-check dispatches
constexpr uint32_t cell_bytes = 48;
constexpr uint32_t first_buffer = 2;  // its binding

struct Builder {
  Generator generator;
  Program program{};
  bool has_memory_model = false;
  bool has_matrix_address = false;

  [[nodiscard]] uint32_t cells() const { return generator.is_team ? team_size * most_workgroups : 1; }
  void add(std::string name, std::string text, std::string setup = "") {
    program.declarations.push_back({std::move(name), {std::move(text)}, std::move(setup)});
  }
};

// A block of matrices with a cell for each invocation.
std::string frames_block(const Builder& builder, std::string_view layout, std::string_view name) {
  return std::format("layout({}) buffer {} {{ Frame f[{}]; }}", layout, name, builder.cells());
}

void add_constants(Builder& builder) {
  Generator& generator = builder.generator;
  const auto qualifier = [&](int id) {
    return generator.has_constants ? std::format("layout(constant_id = {}) const ", id) : "";
  };
  builder.add("tuning", std::format("{}uint tuning = {}u;\n", qualifier(0), generator.dice.below(4)));
  builder.add("toggle", std::format("{}bool toggle = {};\n", qualifier(1), generator.dice.percent(50)));
  // Both lie from 0 to 3.
  builder.add("least", "#define least (int(gl_NumWorkGroups.z) - 1)\n");
  builder.add("most", "#define most (4 - int(gl_NumWorkGroups.y))\n");
}

// `home` numbers the invocation; `own` and `seat` are the cells it holds now, in buffers and in
// workgroup memory. For a lone invocation they are constants, which makes its addresses constant.
void add_common_declarations(Builder& builder) {
  builder.add("Pair", "struct Pair { uint x; int y; };\n");
  builder.add("Cell", "struct Cell { uvec4 v; uint a[4]; Pair p[2]; };\n");
  builder.add("Mixed", "struct Mixed { bool flag; vec2 point; int16_t small; Pair pair; };\n");
  builder.add("Window", "layout(buffer_reference, buffer_reference_align = 4) buffer Window { uint a[4]; Pair p; };\n");
  builder.add("Frame", "struct Frame { mat2 square; mat4x2 wide; };\n");
  builder.add("Rows", frames_block(builder, "buffer_reference, row_major", "Rows") + ";\n");
  builder.add("Columns", frames_block(builder, "buffer_reference, column_major", "Columns") + ";\n");
  builder.add("arguments", std::format("layout(push_constant) uniform Arguments {{ uint n[4]; {}{}}} arguments;\n",
                                       builder.generator.has_addresses ? "Window base; " : "",
                                       builder.has_matrix_address ? "Rows frames; " : ""));
  add_constants(builder);
  builder.add("results",
              std::format("layout(binding = 0) restrict buffer Results {{ uint sum, largest, digest[{}]; }} results;\n",
                          builder.cells()));
  if (builder.generator.is_team) {
    builder.add("home", "uint home;\n",
                "home = (gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * "
                "gl_WorkGroupID.z)) * 16u + gl_LocalInvocationIndex;\n");
    builder.add("own", "uint own;\n", "own = home;\n");
    builder.add("seat", "uint seat;\n", "seat = gl_LocalInvocationIndex;\n");
  } else {
    for (const char* name : {"home", "own", "seat"}) builder.add(name, std::format("const uint {} = 0u;\n", name));
  }
  builder.add("picture", "layout(binding = 1, r32ui) uniform uimage2D picture;\n");
  builder.add("texel", "#define texel(cell, k) ivec2(((cell) & 7u) * 2u + uint(k), (cell) >> 3)\n");
  builder.add("window",
              std::format("#define window(cell, k) Window(uint64_t(arguments.base) + (cell) * {}u + uint(k) * 4u)\n",
                          cell_bytes));
}

// A second variable on a binding, which sees its cells as plain numbers.
void add_view(Builder& builder, uint32_t binding, const Type& type) {
  Generator& generator = builder.generator;
  const bool is_stored_only = &type == generator.stored_only;
  const uint32_t bytes = type.width / 8 * type.lanes;
  const char* member = bytes == 1 ? "bytes" : bytes == 2 ? "halves" : "words";
  const std::string name = generator.new_name('w');
  const bool is_read_only = !is_stored_only && generator.dice.percent(20);
  const uint32_t stride = cell_bytes / bytes;
  builder.add(name,
              std::format("layout(binding = {}) {}buffer View_{} {{ {} {}[{}]; }} {};\n", binding,
                          is_read_only ? "readonly " : "", name, type.name, member, stride * builder.cells(), name));
  const std::string pattern = std::format("{}.{}[own * {}u + `0u {}u {}u` + uint($X)]", name, member, stride,
                                          std::min(16 / bytes, stride - 4), std::min(30 / bytes, stride - 4));
  generator.declare(name, {pattern, &type},
                    is_read_only          ? Access::read
                    : type.name == "uint" ? Access::atomic
                                          : Access::write);
  if (!is_stored_only) generator.palette.push_back(&type);
}

void add_buffer(Builder& builder, uint32_t binding) {
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  static constexpr std::array qualifiers{"", "", "", "", "", "", "restrict ", "restrict ", "coherent ", "volatile "};
  const bool needs_view = generator.stored_only != nullptr && binding == first_buffer;
  const std::string_view qualifier = needs_view ? "" : dice.pick(qualifiers);
  const std::string name = generator.new_name('b');
  const bool is_array = qualifier.empty() && !needs_view && dice.percent(10);
  const bool has_cells = generator.is_team || dice.percent(30);
  builder.add(name,
              std::format("layout(binding = {}) {}buffer Buffer_{} {{ Cell c{}; }} {}{};\n", binding, qualifier, name,
                          has_cells ? std::format("[{}]", builder.cells()) : "", name, is_array ? "[2]" : ""));
  const std::string pattern = name + (is_array ? "[`0 1 $N&1u`]" : "") + (has_cells ? ".c[own]" : ".c");
  generator.declare(name, {pattern, &type_named("Cell")}, Access::atomic);
  // Under the Vulkan memory model, glslang writes invalid SPIR-V for a store to a coherent swizzle.
  if (builder.has_memory_model) {
    std::erase_if(generator.variables.back().places,
                  [](const Place& place) { return place.type->lanes > 1 && place.pattern.ends_with('`'); });
  }
  if (needs_view) return add_view(builder, binding, *generator.stored_only);
  if (qualifier == "restrict " || is_array || generator.stored_only != nullptr || dice.percent(70)) return;
  add_view(builder, binding,
           type_named(dice.pick(std::array{"uint", "uint", "int", "uint8_t", "int16_t", "uint64_t", "uvec2"})));
}

// Matrices share their memory with no integer. They become whole numbers in a loop that hides the values.
void add_matrices(Builder& builder) {
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  const std::string setup =
      "[[dont_unroll]] for (int i = 0; i < 4; ++i) {\n"
      "frames.f[home].square[i & 1] = frames.f[home].wide[i] = mod(floor(frames.f[home].wide[i] * 64.0), 16.0) - "
      "8.0;\n}\n";
  if (builder.has_matrix_address) {
    builder.add("frames", "Rows frames;\n", "frames = arguments.frames;\n" + setup);
    // The same memory, with the other order of elements.
    builder.add("turned", "Columns turned;\n", "turned = Columns(frames);\n");
    if (dice.percent(40)) generator.declare("turned", {"turned.f[home]", &type_named("Frame")}, Access::write);
  } else {
    const std::string layout =
        std::format("binding = 6, {}", dice.pick(std::array{"row_major", "row_major, std140", "std430", "std140"}));
    builder.add("frames", "restrict " + frames_block(builder, layout, "Frames") + " frames;\n", setup);
  }
  generator.declare("frames", {"frames.f[home]", &type_named("Frame")}, Access::write);
}

// Memory that never changes: a uniform buffer, whose layout is not the storage buffers', or a constant.
void add_table(Builder& builder) {
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  const Type& type = type_named(dice.pick(std::array{"uint[4]", "uint[2][4]", "Pair[2]", "Cell"}));
  builder.add("table", dice.percent(50) ? std::format("layout(binding = 5) uniform Table {{ {} table; }};\n", type.name)
                                        : std::format("const {} table = {};\n", type.name, generator.constant(type)));
  generator.declare("table", {"table", &type}, Access::read);
}

void add_workgroup_variable(Builder& builder) {
  Generator& generator = builder.generator;
  const Type& type =
      type_named(generator.dice.pick(std::array{"uint", "uint[4]", "uint[4]", "uvec4", "Pair[2]", "Cell"}));
  const std::string name = generator.new_name('s');
  const std::string place = generator.is_team ? name + "[seat]" : name;
  builder.add(name, std::format("shared {} {}{};\n", type.name, name, generator.is_team ? "[16]" : ""),
              std::format("{} = {};\n", place, generator.constant(type)));
  generator.declare(name, {place, &type}, Access::atomic);
}

void add_private_variable(Builder& builder, const Type& type) {
  Generator& generator = builder.generator;
  const std::string name = generator.new_name('g');
  builder.add(name, std::format("{} {} = {};\n", type.name, name, generator.constant(type)));
  generator.declare(name, {name, &type}, Access::write);
}

// Two pointers whose windows slide over one cell.
void add_addresses(Builder& builder) {
  for (const std::string name : {"near", "far"}) {
    builder.add(name, std::format("Window {};\n", name),
                std::format("{} = window(own, {});\n", name, builder.generator.dice.below(3)));
    builder.generator.declare(name, {name + ".a", &type_named("uint[4]")}, Access::atomic);
    builder.generator.declare(name, {name + ".p", &type_named("Pair")}, Access::atomic);
  }
}

void add_memory(Builder& builder) {
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  generator.declare("arguments", {"arguments.n[`0 1 2 3`]", &type_named("uint")}, Access::read);
  const uint32_t buffers = 1 + dice.below(3) / 2 + dice.below(2);
  for (uint32_t buffer = 0; buffer < buffers; ++buffer) add_buffer(builder, first_buffer + buffer);
  if (generator.has_addresses) add_addresses(builder);
  if (generator.has_matrices) add_matrices(builder);
  if (dice.percent(25)) add_table(builder);
  for (Variable& variable : generator.variables) variable.is_output = true;
  if (dice.percent(generator.is_team ? 80 : 20)) add_workgroup_variable(builder);
  for (uint32_t count = dice.below(3); count > 0; --count) add_private_variable(builder, *dice.pick(generator.palette));
}

// The statements of a function whose parameters are declared.
Node function_body(Generator& generator, int size) {
  Dice& dice = generator.dice;
  generator.statements_left = size;
  generator.recent_places.clear();
  generator.recent_values.clear();
  generator.indices.clear();
  const Index index{generator.new_name('j'), 1 + dice.below(2), false};
  Node first =
      generator.expand(std::format("uint {} = $U % {}u;\n", index.name, index.largest + 1), type_named("uint"), 1);
  first.simplest = "";
  generator.indices.push_back(index);
  Node body{.children = {std::move(first)}};
  for (uint32_t count = 1 + dice.below(2); count > 0; --count) body.children.push_back(generator.new_subject());
  for (uint32_t count = dice.below(2 + size / 4); count > 0; --count) {
    body.children.push_back(generator.local_variable(*dice.pick(generator.palette)));
  }
  body.children.push_back(generator.statements(size));
  return body;
}

void add_function(Builder& builder) {
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  const std::string name = generator.new_name('f');
  const size_t global_count = generator.variables.size();
  const auto size = 2 + dice.below(5);
  Function function{.call = name + "(",
                    .result = dice.percent(30) ? nullptr : dice.pick(generator.palette),
                    .written_types = {},
                    .needs_convergence = generator.is_team && dice.percent(30),
                    .size = size};
  std::string head = std::format("{} {}(", function.result ? function.result->name : "void", name);
  std::string first_values;
  for (uint32_t count = dice.below(4); count > 0; --count) {
    const Type& type = *dice.pick(generator.palette);
    const std::string parameter = generator.new_name('p');
    const std::string_view mode = dice.pick(std::array{"in", "in", "const", "inout", "inout", "out"});
    const bool is_written = mode.ends_with("out");
    const char* separator = count > 1 ? ", " : "";
    head += std::format("{} {} {}{}", mode, type.name, parameter, separator);
    function.call += std::format("${}{{{}}}{}", is_written ? 'P' : 'T', type.name, separator);
    if (is_written) function.written_types.push_back(&type);
    if (mode == "out") first_values += std::format("{} = {};\n", parameter, generator.constant(type));
    generator.declare(parameter, {parameter, &type}, mode == "const" ? Access::read : Access::write);
    if (mode == "const" && type.is_integer() && type.lanes == 1) generator.subjects.push_back({parameter, &type});
  }
  function.call += ')';

  generator.result = function.result;
  generator.context = {.is_converged = function.needs_convergence};
  Node body = function_body(generator, static_cast<int>(size));
  if (function.result != nullptr) body.children.push_back(generator.expand("return $T;\n", *function.result, 3));
  builder.program.declarations.push_back({name, {head + ") {\n" + first_values + "$0}\n", {std::move(body)}}});
  generator.variables.resize(global_count);
  generator.subjects.clear();
  generator.functions.push_back(std::move(function));
}

void add_main(Builder& builder) {
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  generator.result = nullptr;
  generator.context = {.is_converged = generator.is_team};
  Node body = function_body(generator, 6 + static_cast<int>(dice.below(10)));
  // Past the last barrier, invocations may leave one by one.
  generator.context = {};
  generator.statements_left = 3;
  body.children.push_back(generator.statements(dice.below(3)));
  body.children.push_back(generator.observation(80));

  static constexpr std::array first_workgroup_only{"if (gl_WorkGroupID != uvec3(0)) return;\n{}$0",
                                                   "if (gl_WorkGroupID == uvec3(0)) {{\n{}$0}}\n"};
  const std::string text =
      std::vformat(generator.is_team ? "{}$0" : dice.pick(first_workgroup_only), std::make_format_args(setup_marker));
  builder.program.declarations.push_back({"main", {"void main() {\n" + text + "}\n", {std::move(body)}}});
}

}  // namespace

Program generate(uint64_t seed, uint32_t vulkan_minor) {
  Builder builder{{Dice(seed)}};
  Generator& generator = builder.generator;
  Dice& dice = generator.dice;
  generator.is_team = dice.percent(30);
  generator.has_subgroups = vulkan_minor >= 1 && dice.percent(60);
  generator.has_image = dice.percent(12);
  // A pointer would go on naming a cell that has changed hands.
  generator.has_addresses = !generator.is_team && dice.percent(15);
  generator.has_matrices = dice.percent(15);
  builder.has_matrix_address = generator.has_matrices && dice.percent(60);
  generator.has_constants = dice.percent(20);
  generator.wants_many_exits = dice.percent(generator.has_addresses || builder.has_matrix_address ? 25 : 4);
  generator.subject_percent = dice.pick(std::array{0U, 15U, 30U, 60U});
  if (dice.percent(10)) {
    generator.stored_only = &type_named(dice.pick(std::array{"uint8_t", "int8_t", "uint16_t", "int16_t"}));
  }
  generator.palette = {&type_named("uint"), &type_named("uint"), &type_named("int")};
  for (uint32_t count = 1 + dice.below(3); count > 0; --count) {
    const Type& type = dice.pick(all_types());
    // Arithmetic on a narrow type would make glslang declare the capability for it.
    if (generator.stored_only != nullptr && type.width != 32) continue;
    generator.palette.insert(generator.palette.end(), 1 + dice.below(2), &type);
  }
  generator.choose_statement_weights();

  builder.program.needs_convergence = generator.is_team;
  builder.has_memory_model = vulkan_minor >= 2 && !generator.is_team && dice.percent(15);
  if (builder.has_memory_model) builder.program.header = "#pragma use_vulkan_memory_model\n";
  builder.program.header += std::format("layout(local_size_x = {}) in;\n", generator.is_team ? team_size : 1);
  add_common_declarations(builder);
  add_memory(builder);
  for (uint32_t count = dice.below(4); count > 0; --count) add_function(builder);
  add_main(builder);
  return std::move(builder.program);
}

}  // namespace hone::random
