// A vertex stage reads a vertex buffer and a fragment stage writes attachments. Where a program lacks
// either, a storage buffer with a record for each vertex stands at the open end.
#include "plan_graphics.h"

#include <algorithm>
#include <format>

#include "texels.h"

namespace hone::check {
namespace {

using spv::BuiltIn;
using spv::ExecutionModel;

constexpr uint32_t vertex_count = squares_per_side * squares_per_side * 6;

// What the variables of a stage put at one location.
struct Location {
  std::string name;
  Kind kind;
  uint32_t components = 0;  // a bit for each
  StageVariable variable;
};

// Every vector of a variable takes a location of its own.
void add_locations(const Module& module, const StageVariable& variable, Id type, const std::string& name,
                   uint32_t& next, std::map<uint32_t, Location>& locations) {
  const Instruction& definition = module[type];
  const Shape shape = stage_shape(module, type);
  if (definition.opcode == Op::OpTypeArray || definition.opcode == Op::OpTypeMatrix) {
    for (uint32_t index = 0; index < shape.count; ++index) {
      add_locations(module, variable, definition.operands[0], std::format("{}[{}]", name, index), next, locations);
    }
  } else if (definition.opcode == Op::OpTypeStruct) {
    for (size_t index = 0; index < shape.parts.size(); ++index) {
      add_locations(module, variable, definition.operands[index], name + "." + shape.parts[index].name, next,
                    locations);
    }
  } else {
    const Shape& scalar = shape.parts.empty() ? shape : shape.parts[0];
    if (scalar.bits == 64) throw Unsupported(std::format("{} is a 64-bit attribute, which is not supported", name));
    Location& location = locations.insert({next++, {name, scalar.kind, 0, variable}}).first->second;
    location.components |= ((1U << std::max(shape.count, 1U)) - 1) << variable.component;
  }
}

std::map<uint32_t, Location> locations_of(const Module& module, const std::vector<StageVariable>& variables) {
  std::map<uint32_t, Location> locations;
  for (const StageVariable& variable : variables) {
    if (variable.index != 0) throw Unsupported("dual-source blending is not supported");
    uint32_t next = variable.location;
    if (!variable.built_in) add_locations(module, variable, variable.type, variable.name, next, locations);
  }
  return locations;
}

Shape vector_shape(Kind kind) { return array_of(scalar_shape(kind, 32), 4); }

void plan_attributes(Plan& plan, const Stage& stage) {
  Shape record;
  for (const auto& [number, location] : locations_of(stage.module, stage.interface.inputs)) {
    const uint32_t offset = append_member(record, location.name, vector_shape(location.kind));
    plan.attributes.push_back({.location = number, .format = vector_format(location.kind), .offset = offset});
  }
  if (!plan.attributes.empty()) {
    plan.vertex_buffer = add_region(plan, "attributes", Role::Data, array_of(record, vertex_count));
  }
}

bool discards(const Module& module) {
  return std::ranges::any_of(module.instructions(), [](const Instruction& instruction) {
    return instruction.opcode == Op::OpKill || instruction.opcode == Op::OpTerminateInvocation ||
           instruction.opcode == Op::OpDemoteToHelperInvocation;
  });
}

void plan_attachments(Plan& plan, const Stage& stage) {
  const auto attach = [&](uint32_t number, const Location& location, Shape texel, VkFormat format,
                          VkImageAspectFlags aspect) {
    const Shape picture = array_of(array_of(std::move(texel), picture_size), picture_size);
    const ImagePlan image{.format = format, .extent = {picture_size, picture_size, 1}, .aspect = aspect};
    plan.attachments.push_back({number, location.components, add_region(plan, location.name, Role::Picture, picture),
                                image, location.variable});
  };
  const auto output = [&](BuiltIn built_in) {
    const auto found = std::ranges::find(stage.interface.outputs, std::optional(built_in), &StageVariable::built_in);
    return found != stage.interface.outputs.end() ? *found : StageVariable{};
  };
  const StageVariable depth = output(BuiltIn::FragDepth);
  const StageVariable stencil = output(BuiltIn::FragStencilRefEXT);
  for (const auto& [number, location] : locations_of(stage.module, stage.interface.outputs)) {
    attach(number, location, vector_shape(location.kind), vector_format(location.kind), VK_IMAGE_ASPECT_COLOR_BIT);
  }
  if (stencil.built_in) {
    if (depth.built_in) throw Unsupported("writing both depth and stencil is not supported");
    attach(0, {.name = "stencil", .variable = stencil}, scalar_shape(Kind::Unsigned, 8), VK_FORMAT_S8_UINT,
           VK_IMAGE_ASPECT_STENCIL_BIT);
  } else if (depth.built_in || (plan.attachments.empty() && discards(stage.module))) {
    // Depth also shows which fragments a stage with no outputs discards.
    attach(0, {.name = "depth", .variable = depth}, scalar_shape(Kind::Float, 32), VK_FORMAT_D32_SFLOAT,
           VK_IMAGE_ASPECT_DEPTH_BIT);
  }
}

VertexRecords plan_records(Plan& plan, const Module& module, std::vector<StageVariable> variables, Role role) {
  VertexRecords records{.variables = std::move(variables)};
  for (const StageVariable& variable : records.variables) {
    append_member(records.record, variable.name, stage_shape(module, variable.type));
  }
  records.stride = size_of(records.record);
  records.slot = bind_spare_slot(plan, add_region(plan, "vertex", role, array_of(records.record, vertex_count)));
  return records;
}

void plan_capture(Plan& plan, const Stage& stage) {
  std::vector<StageVariable> outputs = stage.interface.outputs;
  // Front ends declare the distances whether or not the module has the capability to touch them.
  std::erase_if(outputs, [&](const StageVariable& output) {
    return (output.built_in == BuiltIn::ClipDistance && !stage.module.declares(spv::Capability::ClipDistance)) ||
           (output.built_in == BuiltIn::CullDistance && !stage.module.declares(spv::Capability::CullDistance));
  });
  plan.captured = plan_records(plan, stage.module, std::move(outputs), Role::Captured);
}

void plan_feed(Plan& plan, const Stage& stage) {
  std::vector<StageVariable> inputs = stage.interface.inputs;
  std::erase_if(inputs, [](const StageVariable& input) { return input.built_in.has_value(); });
  plan.fed = plan_records(plan, stage.module, std::move(inputs), Role::Data);
  const size_t corners = add_region(plan, "corners", Role::Corners, array_of(vector_shape(Kind::Float), vertex_count));
  plan.corners = bind_spare_slot(plan, corners);
}

Primitive primitive_of(const Program& program, Topology topology) {
  constexpr std::array<Primitive, 3> lists{
      {{VK_PRIMITIVE_TOPOLOGY_POINT_LIST, 1}, {VK_PRIMITIVE_TOPOLOGY_LINE_LIST, 2}, {}}};
  const ExecutionModel second = program.size() > 1 ? program[1].interface.model : ExecutionModel::Fragment;
  if (second == ExecutionModel::TessellationControl) return {VK_PRIMITIVE_TOPOLOGY_PATCH_LIST, 3};
  if (second != ExecutionModel::Geometry) return lists[program.size() > 1 ? word(topology) : word(Topology::Triangles)];
  for (const Instruction& mode : program[1].module.instructions()) {
    if (mode.opcode != Op::OpExecutionMode) continue;
    switch (spv::ExecutionMode{mode.operands[1]}) {
      case spv::ExecutionMode::InputPoints: return lists[word(Topology::Points)];
      case spv::ExecutionMode::InputLines: return lists[word(Topology::Lines)];
      case spv::ExecutionMode::InputLinesAdjacency: return {VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY, 4};
      case spv::ExecutionMode::InputTrianglesAdjacency: return {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY, 6};
      default: break;
    }
  }
  return {};
}

}  // namespace

void plan_graphics(Plan& plan, const Program& program, Topology topology) {
  const ExecutionModel first = program.front().interface.model;
  plan.stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  for (const Stage& stage : program) plan.stages |= stage_bit(stage.interface.model);
  plan.vertex_count = vertex_count;
  plan.primitive = primitive_of(program, topology);
  if (first == ExecutionModel::Vertex) plan_attributes(plan, program.front());
  if (first == ExecutionModel::Fragment) plan_feed(plan, program.front());
  (program.back().interface.model == ExecutionModel::Fragment ? plan_attachments : plan_capture)(plan, program.back());
}

}  // namespace hone::check
