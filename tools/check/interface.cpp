// Reflects an entry point: follows its calls, and describes the global variables they mention.
#include "interface.h"

#include <format>
#include <map>
#include <set>

namespace hone::check {
namespace {

using spv::Decoration;
using spv::StorageClass;

constexpr uint32_t runtime_descriptor_count = 8;

using Graph = std::multimap<Id, Id>;

std::set<Id> reachable(const Graph& graph, std::vector<Id> pending) {
  std::set<Id> seen;
  while (!pending.empty()) {
    const Id id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second) continue;
    for (auto [edge, end] = graph.equal_range(id); edge != end; ++edge) pending.push_back(edge->second);
  }
  return seen;
}

// The functions and variables that `entry` and its callees mention.
std::set<Id> mentioned_from(const Module& module, Id entry) {
  Graph mentions;
  Id function = 0;
  for (const Instruction& instruction : module.instructions()) {
    if (instruction.opcode == Op::OpFunction) function = instruction.result;
    for (const Id use : instruction.uses) {
      const Op opcode = module[use].opcode;
      if (opcode == Op::OpFunction || opcode == Op::OpVariable) mentions.emplace(function, use);
    }
  }
  return reachable(mentions, {entry});
}

// Every id that an image or sampler passes through on its way to a depth comparison.
std::set<Id> feeding_depth_comparisons(const Module& module) {
  Graph sources;
  std::vector<Id> compared;
  for (const Instruction& instruction : module.instructions()) {
    const Words& operands = instruction.operands;
    switch (instruction.opcode) {
      case Op::OpSampledImage: sources.emplace(instruction.result, operands[1]); [[fallthrough]];
      case Op::OpLoad:
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
      case Op::OpCopyObject: sources.emplace(instruction.result, operands[0]); break;
      case Op::OpFunctionCall: {
        const Instruction* parameter = &module[operands[0]];
        for (const Id argument : std::span(operands).subspan(1)) {
          do ++parameter;
          while (parameter->opcode != Op::OpFunctionParameter);
          sources.emplace(parameter->result, argument);
        }
        break;
      }
      case Op::OpImageSampleDrefImplicitLod:
      case Op::OpImageSampleDrefExplicitLod:
      case Op::OpImageSampleProjDrefImplicitLod:
      case Op::OpImageSampleProjDrefExplicitLod:
      case Op::OpImageDrefGather:
      case Op::OpImageSparseSampleDrefImplicitLod:
      case Op::OpImageSparseSampleDrefExplicitLod:
      case Op::OpImageSparseDrefGather: compared.push_back(operands[0]); break;
      default: break;
    }
  }
  return reachable(sources, compared);
}

ImageType image_type(const Module& module, const Instruction& type) {
  const Words& operands = type.operands;
  const Shape sampled = buffer_shape(module, operands[0]);
  if (sampled.bits == 64) throw Unsupported("64-bit images are not supported");
  return {.sampled_kind = sampled.kind,
          .dim = spv::Dim{operands[1]},
          .arrayed = operands[3] != 0,
          .multisampled = operands[4] != 0,
          .storage = operands[5] == 2,
          .format = spv::ImageFormat{operands[6]}};
}

Resource describe_resource(const Module& module, Id variable, StorageClass storage) {
  Resource resource{.name = module.name(variable),
                    .slot = {module.decoration(variable, Decoration::DescriptorSet).value_or(0),
                             module.decoration(variable, Decoration::Binding).value_or(0)}};
  const Instruction* type = &module.pointee_of(variable);
  if (type->opcode == Op::OpTypeArray || type->opcode == Op::OpTypeRuntimeArray) {
    resource.count = module.array_length(*type).value_or(runtime_descriptor_count);
    type = &module[type->operands[0]];
  }
  if (resource.name.empty()) resource.name = module.name(type->result);
  if (resource.name.empty())
    resource.name = std::format("(set {} binding {})", resource.slot.set, resource.slot.binding);

  if (type->opcode == Op::OpTypeSampler) {
    resource.kind = ResourceKind::Sampler;
  } else if (type->opcode == Op::OpTypeImage) {
    resource.kind = ResourceKind::Image;
    resource.image = image_type(module, *type);
  } else if (type->opcode == Op::OpTypeSampledImage) {
    resource.kind = ResourceKind::CombinedImage;
    resource.image = image_type(module, module[type->operands[0]]);
  } else {
    resource.shape = buffer_shape(module, type->result);
    resource.is_restrict =
        module.decoration(variable, Decoration::Restrict) || module.decoration(type->result, Decoration::Restrict, 0);
    if (storage == StorageClass::PushConstant) {
      resource.kind = ResourceKind::PushConstants;
    } else if (storage == StorageClass::StorageBuffer || module.decoration(type->result, Decoration::BufferBlock)) {
      resource.kind = ResourceKind::StorageBuffer;
    } else {
      resource.kind = ResourceKind::UniformBuffer;
    }
  }
  return resource;
}

void describe_stage_variable(const Module& module, Id variable, std::vector<StageVariable>& list) {
  const auto add = [&](Id target, uint32_t member, Id type) {
    const auto decoration = [&](Decoration which) { return module.decoration(target, which, member); };
    const auto built_in = decoration(Decoration::BuiltIn);
    const auto location = decoration(Decoration::Location);
    if (!built_in && !location) return false;
    StageVariable described{.name = module.name(target, member),
                            .variable = variable,
                            .member = member,
                            .type = type,
                            .location = location.value_or(0),
                            .component = decoration(Decoration::Component).value_or(0),
                            .index = decoration(Decoration::Index).value_or(0)};
    if (built_in) described.built_in = spv::BuiltIn{*built_in};
    if (described.name.empty()) {
      described.name =
          built_in ? spv::BuiltInToString(spv::BuiltIn{*built_in}) : std::format("(location {})", described.location);
    }
    list.push_back(std::move(described));
    return true;
  };
  const Instruction& type = module.pointee_of(variable);
  if (add(variable, no_member, type.result) || type.opcode != Op::OpTypeStruct) return;
  for (uint32_t member = 0; member < type.operands.size(); ++member) add(type.result, member, type.operands[member]);
}

}  // namespace

bool same_place(const StageVariable& a, const StageVariable& b) {
  return a.built_in == b.built_in && a.location == b.location && a.component == b.component && a.index == b.index;
}

std::vector<const Instruction*> entry_points(const Module& module) {
  std::vector<const Instruction*> found;
  for (const Instruction& instruction : module.instructions()) {
    if (instruction.opcode == Op::OpEntryPoint) found.push_back(&instruction);
  }
  return found;
}

std::string entry_point_name(const Instruction& entry_point) {
  return decode_string(std::span(entry_point.operands).subspan(2));
}

Interface reflect(const Module& module, const Instruction& entry_point) {
  Interface interface{.name = entry_point_name(entry_point),
                      .model = spv::ExecutionModel{entry_point.operands[0]},
                      .function = entry_point.operands[1]};
  const std::set<Id> listed(entry_point.uses.begin(), entry_point.uses.end());
  const std::set<Id> mentioned = mentioned_from(module, interface.function);
  const std::set<Id> compared = feeding_depth_comparisons(module);
  for (const Instruction& instruction : module.instructions()) {
    if (instruction.opcode != Op::OpVariable) continue;
    const Id variable = instruction.result;
    switch (const StorageClass storage{instruction.operands[0]}) {
      case StorageClass::Input:
        if (listed.contains(variable)) describe_stage_variable(module, variable, interface.inputs);
        break;
      case StorageClass::Output:
        if (listed.contains(variable)) describe_stage_variable(module, variable, interface.outputs);
        break;
      case StorageClass::Workgroup:
        if (mentioned.contains(variable)) interface.workgroup_variables.push_back(variable);
        break;
      case StorageClass::Private:
        if (mentioned.contains(variable)) interface.private_variables.push_back(variable);
        break;
      case StorageClass::PushConstant:
      case StorageClass::Uniform:
      case StorageClass::UniformConstant:
      case StorageClass::StorageBuffer:
        if (!mentioned.contains(variable)) break;
        interface.resources.push_back(describe_resource(module, variable, storage));
        interface.resources.back().compares_depth = compared.contains(variable);
        break;
      default: break;
    }
  }
  return interface;
}

Words workgroup_size_ids(const Stage& stage) {
  Words size;
  for (const Instruction& instruction : stage.module.instructions()) {
    const Words& operands = instruction.operands;
    if (instruction.opcode == Op::OpExecutionModeId && operands[0] == stage.interface.function &&
        operands[1] == word(spv::ExecutionMode::LocalSizeId)) {
      size.assign(operands.begin() + 2, operands.end());
    }
    // The built-in takes precedence.
    if (stage.module.decoration(instruction.result, Decoration::BuiltIn) == word(spv::BuiltIn::WorkgroupSize))
      return operands;
  }
  return size;
}

Program transform(const Program& program, const std::function<Words(const Stage&)>& change) {
  Program changed;
  for (const Stage& stage : program) changed.push_back({Module(change(stage)), stage.interface});
  return changed;
}

}  // namespace hone::check
