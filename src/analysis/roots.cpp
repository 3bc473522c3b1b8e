// Sorts a module's variables into pools and roots.
#include "analysis/places.h"

namespace hone {
namespace {

bool has(const Module& module, const Node* node, Decoration decoration) {
  return node != nullptr && node->has(Flag::decorated) && module.find_decoration(node, decoration) != nullptr;
}

bool is_aliased(const Module& module, const Node* variable) {
  return has(module, variable, Decoration::Aliased) ||
         members_with(module, resource_type(variable), Decoration::Aliased) > 0;
}

bool is_restrict(const Module& module, const Node* variable) {
  const Type* block = resource_type(variable);
  const size_t members = members_with(module, block, Decoration::Restrict);
  return has(module, variable, Decoration::Restrict) || (members > 0 && members == block->size);
}

Pool pool_of_input(const Module& module, const Node* variable) {
  const std::optional<uint32_t> built_in = module.decoration_value(variable, Decoration::BuiltIn);
  if (!built_in) return Pool::constant;
  switch (BuiltIn{*built_in}) {
    case BuiltIn::HelperInvocation: return Pool::helper_invocation;
    case BuiltIn::RayTmaxKHR: return Pool::ray_maximum;
    case BuiltIn::SubgroupSize:
    case BuiltIn::SubgroupLocalInvocationId:
    case BuiltIn::SubgroupEqMask:
    case BuiltIn::SubgroupGeMask:
    case BuiltIn::SubgroupGtMask:
    case BuiltIn::SubgroupLeMask:
    case BuiltIn::SubgroupLtMask:
    case BuiltIn::SMIDNV:
    case BuiltIn::WarpIDNV: return Pool::subgroup_built_ins;
    default: return Pool::constant;
  }
}

Pool pool_of(const Module& module, const Node* variable) {
  const Type* type = resource_type(variable);
  switch (storage_of(variable)) {
    case StorageClass::Input: return pool_of_input(module, variable);
    case StorageClass::Uniform:
      return has(module, type, Decoration::Block) && !is_aliased(module, variable) ? Pool::constant : Pool::device;
    case StorageClass::UniformConstant: {
      const bool is_storage = type == nullptr || (type->op == Op::TypeImage && !is_texture(type));
      return is_storage || is_aliased(module, variable) ? Pool::device : Pool::constant;
    }
    default: return pool_of(storage_of(variable));
  }
}

std::optional<uint64_t> binding_of(const Module& module, const Node* variable) {
  const std::optional<uint32_t> binding = module.decoration_value(variable, Decoration::Binding);
  if (!binding || !is_bound(storage_of(variable))) return std::nullopt;
  return uint64_t{module.decoration_value(variable, Decoration::DescriptorSet).value_or(0)} << 32 | *binding;
}

}  // namespace

Pool pool_of(StorageClass storage) {
  switch (storage) {
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR: return Pool::constant;
    case StorageClass::Function: return Pool::function;
    case StorageClass::Private: return Pool::private_;
    case StorageClass::Workgroup: return Pool::workgroup;
    case StorageClass::TaskPayloadWorkgroupEXT: return Pool::task_payload;
    case StorageClass::Output: return Pool::output;
    case StorageClass::Uniform:
    case StorageClass::StorageBuffer:
    case StorageClass::PhysicalStorageBuffer:
    case StorageClass::Image: return Pool::device;
    case StorageClass::RayPayloadKHR:
    case StorageClass::CallableDataKHR: return Pool::payload;
    case StorageClass::IncomingRayPayloadKHR:
    case StorageClass::IncomingCallableDataKHR: return Pool::incoming_payload;
    case StorageClass::HitAttributeKHR: return Pool::hit_attributes;
    default: return Pool::other;
  }
}

size_t members_with(const Module& module, const Type* type, Decoration decoration) {
  if (type == nullptr || type->op != Op::TypeStruct) return 0;
  size_t count = 0;
  for (const Node* note : module.notes(type)) {
    if (note->op == Op::MemberDecorate && Decoration{literal_of(note, 1)} == decoration) ++count;
  }
  return count;
}

Type* resource_type(const Node* variable) {
  Type* type = data_type(variable);
  while (type != nullptr && is_array(type)) type = element_type(type, 0);
  return type;
}

Observation declared_observation(const Module& module, const Node* declaration) {
  if (has(module, declaration, Decoration::Volatile)) return Observation::is_volatile;
  return has(module, declaration, Decoration::Coherent) ? Observation::coherent : Observation::plain;
}

Root* Places::make_root(Pool pool, Node* variable) {
  Root* root = new (module_.allocate<Root>(1).data()) Root{.pool = pool, .variable = variable};
  root->whole =
      make_place({.root = root, .inherited = pool == Pool::other ? Observation::is_volatile : Observation::plain});
  return root;
}

Root* Places::root_of(Node* variable) {
  Root*& root = roots().by_variable[variable];
  if (root == nullptr) root = make_root(pool_of(storage_of(variable)), variable);
  return root;
}

Places::Roots& Places::find_roots() {
  Roots& found = roots_.emplace(Roots{});
  for (uint32_t pool = 0; pool < pool_count; ++pool) (found.wild[pool] = make_root(Pool(pool)))->is_wild = true;
  (found.addresses = make_root(Pool::device))->is_shared = true;
  found.arguments = make_root(Pool::function);
  found.descriptors = make_root(Pool::constant);

  boost::unordered_flat_map<uint64_t, Root*> bindings;
  Root* workgroup_blocks = nullptr;
  found.by_variable.reserve(module_.variables.size());
  for (Node* variable : module_.variables) {
    const Pool pool = pool_of(module_, variable);
    const std::optional<uint64_t> binding = binding_of(module_, variable);
    const bool is_block = pool == Pool::workgroup && has(module_, resource_type(variable), Decoration::Block);
    Root* own = nullptr;
    Root*& root = binding ? bindings[*binding] : is_block ? workgroup_blocks : own;
    if (root == nullptr) root = make_root(pool, variable);
    if (pool == Pool::device) {
      root->pool = pool;
      root->is_shared |=
          is_aliased(module_, variable) || (aliasing_ == Aliasing::cautious && !is_restrict(module_, variable));
      root->is_shared |= !binding;
    }
    root->is_read_only = variable->has(Flag::read_only) && (root->is_read_only || root->variable == variable);
    found.by_variable[variable] = root;

    const Observation inside = may_be_observed(module_, variable) ? Observation::is_volatile : Observation::plain;
    for (Place* whole : {root->whole, found.wild[static_cast<uint32_t>(pool)]->whole}) {
      whole->observation = std::max({whole->observation, inside, declared_observation(module_, variable)});
    }
  }
  for (Node* variable : module_.variables) {
    found.has_aliased_textures |=
        is_texture(resource_type(variable)) && found.by_variable[variable]->pool == Pool::device;
  }
  return found;
}

}  // namespace hone
