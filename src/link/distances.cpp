// Finds, shortens and removes the arrays of clip and cull distances.
//
// Between two stages the arrays are ordinary data. Before the rasterizer each element is a plane, which
// does nothing if it only ever holds constants that are finite and not negative.
#include "link/distances.h"

#include <bit>
#include <cmath>

#include "link/debug.h"
#include "link/link.h"

namespace hone::linker {
namespace {

// Far more than any device has.
constexpr uint64_t max_planes = 64;

constexpr std::array interpolations = {Decoration::Flat, Decoration::NoPerspective, Decoration::Centroid,
                                       Decoration::Sample};

// A decoration of the built-in itself, and not of its neighbours in a block.
const Node* find_own(const Module& module, const Port& port, std::optional<uint32_t> member, Decoration decoration) {
  return member ? module.find_decoration(port.type, *member, decoration)
                : module.find_decoration(port.variable, decoration);
}

bool is_built_in(const Module& module, const Port& port, std::optional<uint32_t> member, BuiltIn built_in) {
  const Node* note = find_own(module, port, member, Decoration::BuiltIn);
  return note != nullptr && BuiltIn{mask_of(note, member ? 2 : 1)} == built_in;
}

Type* array_of(const Port& port, std::optional<uint32_t> member) {
  return member ? element_type(port.type, *member) : port.type;
}

Distances describe(const Module& module, Port port, std::optional<uint32_t> member) {
  Distances distances{.port = std::move(port), .member = member};
  const Port& own = *distances.port;
  const Type* array = array_of(own, member);
  const bool is_known = array->op == Op::TypeArray && element_count(array) - 1 < max_planes &&
                        element_type(array, 0)->shape == Shape{ScalarKind::floating, 32, 1};
  bool is_used = own.escapes || initializer_of(own.variable) != nullptr;
  if (is_used) distances.obstacle = "it has an initializer, or a use other than a plain load or store";
  if (!is_known) distances.obstacle = "its length is not a small constant";
  if ((own.vertices != nullptr) != has_vertex_arrays(module, storage_of(own.variable)))
    distances.obstacle = "its array of vertices does not suit the stage";
  if (find_own(module, own, member, Decoration::Offset) != nullptr)
    distances.obstacle = "transform feedback captures it";
  const auto has = [&](Decoration decoration) {
    return find_own(module, own, member, decoration) != nullptr || find_own(module, own, {}, decoration) != nullptr;
  };
  if (module.has(ExecutionModel::Fragment) && std::ranges::any_of(interpolations, has))
    distances.obstacle = "it has an interpolation decoration";
  distances.is_invariant = has(Decoration::Invariant);
  for (const Use& use : own.uses) {
    is_used |= distances.touches(use.path);
    distances.is_loaded |= distances.touches(use.path) && use.node->op == Op::Load;
  }
  if (is_used && is_known) distances.planes = static_cast<uint32_t>(element_count(array));
  return distances;
}

// The block with another type for one member, or without it. Null if none is left.
Type* change_member(Module& module, const Type* block, uint32_t member, Type* type) {
  std::vector<Node*> members(block->begin(), block->end());
  members[member] = type;
  std::erase(members, nullptr);
  if (members.empty()) return nullptr;
  Type* changed = module.make_type(Op::TypeStruct, members);
  changed->flags = block->flags;
  for (const Node* note : module.notes(block)) {
    Node* copy = module.copy(note);
    if (type == nullptr &&
        (note->op == Op::MemberName || note->op == Op::MemberDecorate || note->op == Op::MemberDecorateString)) {
      const uint32_t index = literal_of(note, 0);
      if (index == member) continue;
      (*copy)[0] = module.literal(index > member ? index - 1 : index);
    }
    changed->notes = module.prepend_note(changed->notes, copy);
  }
  return changed;
}

// The variable that takes the port's place once the array has this length; null if nothing is left of it.
Node* resize(Module& module, const Distances& distances, const Port& port, uint32_t length) {
  Type* type = nullptr;
  if (length != 0)
    type = module.type(Op::TypeArray, {element_type(array_of(port, distances.member), 0), module.index(length)});
  if (distances.member) type = change_member(module, port.type, *distances.member, type);
  if (type == nullptr) return nullptr;
  Node* variable = add_variable(module, storage_of(port.variable), type, port.vertices);
  variable->flags = port.variable->flags;
  variable->notes = port.variable->notes;
  describe_successor(module, port.variable, variable);
  return variable;
}

// The other members of a block go to `variable`, and move up if the array has left it.
void move_planes(Module& module, const Distances& distances, const Port& port, Node* variable, bool array_stays,
                 const PlaneRedirection& planes) {
  const size_t depth = port.vertices != nullptr ? 1 : 0;
  const auto other_member = [&](const Builder& builder, Path path) {
    const uint64_t member = bits_of(path[depth]);
    if (!array_stays && member > distances.member) path[depth] = module.index(member - 1);
    return pointer_to(builder, variable, Nodes(path.data(), path.size()));
  };
  const auto is_part = [&](const Path& path, const Type*) {
    return !distances.touches(path) || !distances.within_array(path).empty();
  };
  const auto load = [&](const Builder& builder, const Path& path, Type*) {
    if (!distances.touches(path)) return builder.load(other_member(builder, path));
    return planes.load(builder, port.vertex_of(path), path.back());
  };
  const auto store = [&](const Builder& builder, const Path& path, Node* value) {
    if (!distances.touches(path)) return void(builder.store(other_member(builder, path), value));
    planes.store(builder, port.vertex_of(path), path.back(), value);
  };
  redirect(module, port, {is_part, load, store});
}

bool never_clips(const Node* value) {
  if (value->op != Op::Constant) return false;
  const auto distance = std::bit_cast<float>(static_cast<uint32_t>(bits_of(value)));
  return std::isfinite(distance) && distance >= 0;
}

// Nothing if some store cannot be told apart by plane.
std::optional<std::vector<bool>> find_active_planes(const Distances& distances, const Port& port) {
  std::vector<bool> active(distances.planes);
  for (const Use& use : port.uses) {
    if (!distances.touches(use.path)) continue;
    const Nodes indices = distances.within_array(use.path);
    const Node* value = operand(use.node, 1);
    if (!indices.empty()) {
      if (indices[0]->op != Op::Constant || bits_of(indices[0]) >= distances.planes) return std::nullopt;
      if (!never_clips(value)) active[bits_of(indices[0])] = true;
      continue;
    }
    if (!is_list(value) || value->type != array_of(port, distances.member)) return std::nullopt;
    for (uint32_t plane = 0; plane < distances.planes; ++plane) {
      if (!never_clips(operand(value, plane))) active[plane] = true;
    }
  }
  return active;
}

// For an output that nothing loads. Says whether it changed.
bool keep_planes(Module& module, const Distances& distances, const Port& port, const std::vector<bool>& kept) {
  const auto count = static_cast<uint32_t>(std::ranges::count(kept, true));
  if (count != 0 && count == distances.planes) return false;
  Node* variable = resize(module, distances, port, count);
  const auto store = [&](const Builder& builder, Node* vertex, Node* plane, Node* value) {
    if (count == 0 || !kept[bits_of(plane)]) return;
    Node* index = module.index(std::count(kept.begin(), kept.begin() + signed_value(plane), true));
    builder.store(
        pointer_to(builder, variable, {vertex, distances.member ? module.index(*distances.member) : nullptr, index}),
        value);
  };
  move_planes(module, distances, port, variable, count != 0, {{}, store});
  return distances.planes != 0;
}

}  // namespace

Nodes Distances::within_array(const Path& path) const {
  const Nodes indices = port ? port->within_vertex(path) : Nodes();
  return indices.subspan(member && !indices.empty() ? 1 : 0);
}

bool Distances::touches(const Path& path) const {
  const Nodes indices = port ? port->within_vertex(path) : Nodes();
  return !member || indices.empty() || bits_of(indices[0]) == *member;
}

Distances find_distances(Module& module, StorageClass storage, BuiltIn built_in) {
  Interface interface = find_interface(module, storage);
  if (!interface.is_understood)
    return {{}, {}, 0, false, false, "the stage has variables of unknown extent or meaning"};
  for (Port& port : interface.ports) {
    if (is_built_in(module, port, std::nullopt, built_in)) return describe(module, std::move(port), std::nullopt);
    for (uint32_t member = 0; port.type->op == Op::TypeStruct && member < port.type->size; ++member) {
      if (is_built_in(module, port, member, built_in)) return describe(module, std::move(port), member);
    }
  }
  return {};
}

void remove_distances(Module& module, const Distances& distances, const PlaneRedirection& redirection) {
  if (!distances.port) return;
  move_planes(module, distances, *distances.port, resize(module, distances, *distances.port, 0), false, redirection);
}

void trim_distance_capabilities(Module& module) {
  for (const BuiltIn built_in : distance_built_ins) {
    const Capability capability =
        built_in == BuiltIn::ClipDistance ? Capability::ClipDistance : Capability::CullDistance;
    const auto is_declared = [&](StorageClass storage) {
      const Distances distances = find_distances(module, storage, built_in);
      return distances.port || distances.obstacle != nullptr;
    };
    if (!module.has(capability) || is_declared(StorageClass::Input) || is_declared(StorageClass::Output)) continue;
    std::erase(module.capabilities, capability);
    // It may have been there by implication alone.
    if (!module.has(Capability::Shader)) module.capabilities.push_back(Capability::Shader);
  }
}

Changes trim_distances(Module& producer, Module& consumer) {
  Changes changes;
  for (const BuiltIn built_in : distance_built_ins) {
    const Distances output = find_distances(producer, StorageClass::Output, built_in);
    if (!output.port || output.obstacle != nullptr || output.is_loaded) continue;
    const Distances input = find_distances(consumer, StorageClass::Input, built_in);
    if (input.obstacle != nullptr || input.planes != 0) continue;
    std::optional<std::vector<bool>> kept = std::vector<bool>();
    if (consumer.has(ExecutionModel::Fragment)) kept = find_active_planes(output, *output.port);
    if (kept) changes.producer |= keep_planes(producer, output, *output.port, *kept);
    remove_distances(consumer, input, {});
  }
  return changes;
}

}  // namespace hone::linker
