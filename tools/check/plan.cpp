// Gives each resource of a program its regions of memory, and each address something to point at.
#include "plan.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "plan_graphics.h"
#include "texels.h"

namespace hone::check {
namespace {

// No device asks for more of a buffer offset.
constexpr uint32_t region_alignment = 256;
constexpr uint32_t distinct_array_elements = 4;
constexpr uint32_t longest_short_array = 16;
constexpr uint32_t pointee_bytes = 64 << 10;
constexpr uint32_t distinct_shared_targets = 5;

uint32_t round_up(uint32_t size, uint32_t alignment) { return (size + alignment - 1) / alignment * alignment; }

VkDescriptorType descriptor_type(const Resource& resource) {
  switch (resource.kind) {
    case ResourceKind::UniformBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case ResourceKind::StorageBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case ResourceKind::Sampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    default: break;
  }
  if (resource.image.dim == spv::Dim::Buffer) {
    return resource.image.storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  }
  if (resource.kind == ResourceKind::CombinedImage) return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  return resource.image.storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

bool is_shared(const Resource& resource, Aliasing aliasing) {
  return aliasing == Aliasing::Shared && resource.kind == ResourceKind::StorageBuffer && !resource.is_restrict;
}

// Several variables can view the same memory. The first names and types it; the largest sizes it.
Shape widest_view(const std::vector<const Resource*>& views) {
  Shape shape = views.front()->shape;
  uint32_t size = 0;
  for (const Resource* view : views) size = std::max(size, size_of(view->shape));
  if (size == size_of(shape)) return shape;
  if (!shape.parts.empty() && shape.parts.back().kind == Kind::Array) {
    Shape& tail = shape.parts.back();
    tail.count = round_up(size - tail.offset, tail.stride) / tail.stride;
  } else {
    append_member(shape, "(rest)", array_of(scalar_shape(Kind::Unsigned, 8), size - size_of(shape)));
  }
  return shape;
}

Binding plan_binding(Plan& plan, const std::vector<const Resource*>& views) {
  const Resource& first = *views.front();
  Binding binding{.type = descriptor_type(first)};
  for (const Resource* view : views) {
    binding.count = std::max(binding.count, view->count);
    binding.compares_depth |= view->compares_depth;
    if (descriptor_type(*view) != binding.type || view->image.dim != first.image.dim) {
      throw Unsupported(std::format("{} and {} share a binding but not a descriptor type", first.name, view->name));
    }
  }
  if (first.kind == ResourceKind::Sampler) return binding;

  Role role = first.kind == ResourceKind::UniformBuffer ? Role::Parameters : Role::Data;
  Shape shape = widest_view(views);
  if (first.kind == ResourceKind::Image || first.kind == ResourceKind::CombinedImage) {
    role = Role::Texels;
    std::tie(binding.image, shape) = plan_image(first.image, binding.compares_depth);
  }
  for (uint32_t element = 0; element < std::min(binding.count, distinct_array_elements); ++element) {
    const std::string name = binding.count == 1 ? first.name : std::format("{}[{}]", first.name, element);
    binding.regions.push_back(add_region(plan, name, role, shape));
    plan.regions.back().writable = role == Role::Data || first.image.storage;
  }
  return binding;
}

void plan_resources(Plan& plan, const Program& program, Aliasing aliasing) {
  std::map<Slot, std::vector<const Resource*>> by_slot;
  std::vector<const Resource*> push_constants;
  std::vector<const Resource*> shared;
  for (const Stage& stage : program) {
    for (const Resource& resource : stage.interface.resources) {
      (resource.kind == ResourceKind::PushConstants ? push_constants
       : is_shared(resource, aliasing)              ? shared
                                                    : by_slot[resource.slot])
          .push_back(&resource);
    }
  }
  if (!push_constants.empty()) {
    plan.push_constants = add_region(plan, push_constants[0]->name, Role::Parameters, widest_view(push_constants));
  }
  for (const auto& [slot, views] : by_slot) plan.bindings[slot] = plan_binding(plan, views);
  if (shared.empty()) return;
  Binding binding = plan_binding(plan, shared);
  binding.regions.resize(1);
  for (const Resource* resource : shared) plan.bindings[resource->slot] = binding;
}

// Addresses that share a region take a few of its elements in turn, so that one can be told from the next.
uint32_t shared_target(const Region& region, size_t turn) {
  const uint32_t step = region.shape.kind == Kind::Array ? std::lcm(region.shape.stride, region_alignment) : 0;
  const bool has_room = uint64_t{step} * distinct_shared_targets <= region.size / 2;
  return region.offset + (has_room ? turn % distinct_shared_targets * step : 0);
}

// Gives every address a region to point into. One that is in a short list of parameters has a region to
// itself; the rest share one for each type, which also ends the recursion of linked structures.
void plan_addresses(Plan& plan, const Module& module) {
  const bool casts_integers = std::ranges::contains(module.instructions(), Op::OpConvertUToPtr, &Instruction::opcode);
  const auto add_pointee = [&](const std::string& name, const Shape& address) {
    Shape pointee = address.kind == Kind::Address ? buffer_shape(module, module[address.type].operands[1])
                                                  : scalar_shape(Kind::Unsigned, 32);
    const uint32_t size = std::max(size_of(pointee), 1U);
    const uint32_t stride = module.decoration(address.type, spv::Decoration::ArrayStride).value_or(round_up(size, 4));
    if (size < pointee_bytes) pointee = array_of(std::move(pointee), std::max(pointee_bytes / stride, 1U), stride);
    const size_t region = add_region(plan, "(*" + name + ")", Role::Data, std::move(pointee));
    plan.regions[region].writable = true;
    return region;
  };
  std::map<Id, size_t> by_type;
  size_t turn = 0;
  const size_t bound_regions = plan.regions.size();
  for (size_t index = 0; index < plan.regions.size(); ++index) {
    const Shape shape = plan.regions[index].shape;
    size_t position = 0;
    for_each_leaf(shape, [&](const Leaf& leaf) {
      Scalar scalar = plan.regions[index].scalars[position++];
      const bool is_parameter = index < bound_regions && !scalar.in_long_array;
      const bool may_be_cast = casts_integers && is_parameter && scalar.kind == Kind::Unsigned && scalar.bits == 64;
      if (scalar.kind != Kind::Address && !may_be_cast) return;
      if (is_parameter || !by_type.contains(leaf.scalar.type)) {
        const size_t region = add_pointee(plan.regions[index].name + path_to(shape, leaf.offset), leaf.scalar);
        scalar.target = plan.regions[region].offset;
        if (!is_parameter) by_type[leaf.scalar.type] = region;
      } else {
        scalar.target = shared_target(plan.regions[by_type[leaf.scalar.type]], ++turn);
      }
      scalar.kind = Kind::Address;
      plan.regions[index].scalars[position - 1] = scalar;
    });
  }
}

bool crosses_long_array(const Shape& shape, std::span<const uint32_t> path) {
  const Shape* part = &shape;
  for (const uint32_t index : path) {
    if (part->count > longest_short_array) return true;
    part = &part->parts[part->kind == Kind::Array ? 0 : index];
  }
  return false;
}

}  // namespace

size_t add_region(Plan& plan, std::string name, Role role, Shape shape) {
  const auto size = round_up(std::max(size_of(shape), 1U), 4);
  Region region{.name = std::move(name),
                .role = role,
                .writable = role == Role::Captured || role == Role::Picture,
                .offset = plan.size,
                .size = size,
                .shape = std::move(shape)};
  plan.size = round_up(plan.size + region.size, region_alignment);
  if (plan.size > memory_limit) throw Unsupported(std::format("the resources exceed {} MiB", memory_limit >> 20));
  for_each_leaf(region.shape, [&](const Leaf& leaf) {
    region.scalars.push_back({.offset = region.offset + leaf.offset,
                              .kind = leaf.scalar.kind,
                              .bits = static_cast<uint8_t>(leaf.scalar.bits),
                              .in_long_array = crosses_long_array(region.shape, leaf.path)});
  });
  plan.regions.push_back(std::move(region));
  return plan.regions.size() - 1;
}

Slot bind_spare_slot(Plan& plan, size_t region) {
  Slot slot;
  while (plan.bindings.contains(slot)) ++slot.binding;
  plan.bindings[slot] = {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .regions = {region}};
  return slot;
}

VkShaderStageFlagBits stage_bit(spv::ExecutionModel model) {
  using enum spv::ExecutionModel;
  switch (model) {
    case GLCompute: return VK_SHADER_STAGE_COMPUTE_BIT;
    case Vertex: return VK_SHADER_STAGE_VERTEX_BIT;
    case TessellationControl: return VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT;
    case TessellationEvaluation: return VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
    case Geometry: return VK_SHADER_STAGE_GEOMETRY_BIT;
    case TaskEXT: return VK_SHADER_STAGE_TASK_BIT_EXT;
    case MeshEXT: return VK_SHADER_STAGE_MESH_BIT_EXT;
    case Fragment: return VK_SHADER_STAGE_FRAGMENT_BIT;
    default: throw Unsupported(std::format("the {} stage is not supported", spv::ExecutionModelToString(model)));
  }
}

Plan make_plan(const Program& program, Aliasing aliasing, Topology topology) {
  Plan plan;
  plan_resources(plan, program, aliasing);
  for (const Stage& stage : program) {
    if (!stage.module.declares(spv::Capability::PhysicalStorageBufferAddresses)) continue;
    if (program.size() > 1) throw Unsupported("buffer addresses in a pipeline of several modules are not supported");
    plan_addresses(plan, stage.module);
  }
  plan.meter_region = add_region(plan, "meter", Role::Data, scalar_shape(Kind::Unsigned, 32));
  plan.meter = bind_spare_slot(plan, plan.meter_region);
  plan.log = bind_spare_slot(plan, plan.meter_region);
  plan.bindings[plan.log].regions.clear();
  if (program.front().interface.model == spv::ExecutionModel::GLCompute) {
    plan.stages = VK_SHADER_STAGE_COMPUTE_BIT;
  } else {
    plan_graphics(plan, program, topology);
  }
  return plan;
}

void require_fit(const Stage& original, const Stage& stage) {
  for (const Resource& resource : stage.interface.resources) {
    if (std::ranges::none_of(original.interface.resources, [&](const Resource& known) {
          return known.kind == resource.kind && known.slot == resource.slot;
        })) {
      throw InterfaceChanged(std::format("the output uses {}, which the input does not bind there", resource.name));
    }
  }
}

}  // namespace hone::check
