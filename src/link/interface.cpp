// Lays variables out by Vulkan's "Location and Component Assignment", and follows the pointers into them.
#include "link/interface.h"

#include <format>

#include "analysis/places.h"
#include "ir/error.h"

namespace hone::linker {
namespace {

// Far more than any device has.
constexpr uint32_t max_parts = 1024, max_patch_vertices = 64, max_location = 1 << 16;
// Loads and stores of aggregates may come apart into this many in all. Built-ins have no leaves to count them by.
constexpr uint32_t max_pieces = 1 << 16, built_in_parts = 32;

bool has_anywhere(const Module& module, const Node* variable, Decoration decoration) {
  return module.find_decoration(variable, decoration) != nullptr ||
         members_with(module, resource_type(variable), decoration) != 0;
}

bool is_per_vertex(const Module& module, const Node* variable) {
  if (has_anywhere(module, variable, Decoration::Patch)) return false;
  return has_vertex_arrays(module, storage_of(variable)) ||
         (module.has(ExecutionModel::Fragment) && has_anywhere(module, variable, Decoration::PerVertexKHR));
}

class LeafFinder {
 public:
  // `parts` counts those of the whole interface.
  LeafFinder(const Module& module, Port& port, uint32_t& parts) : module_(module), port_(port), parts_(parts) {}

  // False if the variable's extent is unknown.
  bool run() {
    Leaf whole{.name = std::string(module_.name(port_.variable)), .path = {}};
    if (port_.variable->has(Flag::relaxed)) whole.qualifiers = relaxed_qualifier;
    for (const Node* note : module_.notes(port_.variable)) {
      if (note->op == Op::Decorate || note->op == Op::DecorateId) apply(note, 0, whole);
    }
    return add(port_.type, whole);
  }

 private:
  void apply(const Node* note, uint32_t first, Leaf& part) {
    const Decoration decoration{literal_of(note, first)};
    const bool is_of_member = note->op == Op::MemberDecorate;
    if (const auto* found = std::ranges::find(qualifiers, decoration); found != qualifiers.end()) {
      part.qualifiers |= 1U << (found - qualifiers.begin());
    } else if (decoration == Decoration::Location) {
      location_ = mask_of(note, first + 1);
      port_.has_placed_members |= is_of_member;
    } else if (decoration == Decoration::Component) {
      part.component = mask_of(note, first + 1);
      port_.has_placed_members |= is_of_member;
    } else {
      port_.is_pinned = true;
    }
  }

  bool add(Type* type, Leaf part) {
    if (++parts_ > max_parts || location_ >= max_location || part.component > 3) return false;
    if (is_plain(type)) {
      part.type = type;
      part.location = location_;
      location_ = part.last_location() + 1;
      port_.leaves.push_back(std::move(part));
      return true;
    }
    for (uint32_t index = 0; index < element_count(type); ++index) {
      if (!add(element_type(type, index), element_of(part, type, index))) return false;
    }
    return element_count(type) != 0;
  }

  Leaf element_of(Leaf part, const Type* type, uint32_t index) {
    part.path.push_back(index);
    const std::string_view member = module_.name(type, index);
    part.name +=
        member.empty() ? std::format("[{}]", index) : std::format("{}{}", part.name.empty() ? "" : ".", member);
    for (const Node* note : module_.notes(type)) {
      if (note->op == Op::MemberDecorate && literal_of(note, 0) == index) apply(note, 1, part);
    }
    return part;
  }

  const Module& module_;
  Port& port_;
  uint32_t& parts_;
  uint32_t location_ = max_location;
};

class UseFinder {
 public:
  UseFinder(Interface& interface, StorageClass storage) : storage_(storage) {
    for (Port& port : interface.ports) pointers_[port.variable] = {&port, {}};
  }

  void scan(Function* function) {
    uint32_t depth = 0;
    for (Node* node : nodes_of(function)) {
      if (is_label(node) && node == as_label(node)->head) ++depth;
      if (node->op == Op::End) --depth;
      if (kind(node->op) >= Kind::effect && node->op != Op::Store) ++stretch_;
      resolve_operands(node);
      for (uint32_t index = 0; index < node->size; ++index) {
        const Node* value = (*node)[index];
        if (!is_pointer(value->type) || storage_of(value) != storage_) continue;
        if (const auto found = pointers_.find(value); found != pointers_.end())
          note(node, index, found->second, function->is_entry_point && depth == 1);
      }
    }
  }

 private:
  struct Pointer {
    Port* port;
    Path path;
  };

  // Memory operands would be lost in a rewrite, and a whole of unknown length cannot be taken apart.
  bool can_rewrite(const Node* node, const Pointer& pointer) {
    if (node->op != Op::Load && (node->op != Op::Store || !takes_stores(storage_))) return false;
    if (mask_of(node, memory_operands_at(node)) != 0) return false;
    if (is_plain(pointee((*node)[0]->type))) return true;
    const Node* vertices = pointer.path.empty() ? pointer.port->vertices : nullptr;
    if (vertices != nullptr && (vertices->op != Op::Constant || bits_of(vertices) > max_patch_vertices)) return false;
    const size_t parts = pointer.port->leaves.empty() ? built_in_parts : pointer.port->leaves.size();
    pieces_ += parts * (vertices != nullptr ? bits_of(vertices) : 1);
    return pieces_ <= max_pieces;
  }

  void note(Node* node, uint32_t index, Pointer pointer, bool is_top_level) {
    Port& port = *pointer.port;
    if (is_debug(node)) {
      port.pointers.push_back(node);
    } else if (index == 0 && (is_access_chain(node->op) || node->op == Op::CopyObject)) {
      port.pointers.push_back(node);
      pointer.path.insert(pointer.path.end(), node->begin() + 1, node->end());
      pointers_[node] = std::move(pointer);
    } else if (index == 0 && can_rewrite(node, pointer)) {
      port.uses.push_back({node, std::move(pointer.path), position_++, stretch_, is_top_level});
    } else {
      port.escapes = true;
    }
  }

  StorageClass storage_;
  boost::unordered_flat_map<const Node*, Pointer> pointers_;
  uint32_t position_ = 0;
  uint32_t stretch_ = 0;
  uint64_t pieces_ = 0;
};

std::string describe(const Leaf& leaf) {
  std::string text = std::format("{} {:?} at location {}", type_name(leaf.type), leaf.name, leaf.location);
  return leaf.component == 0 ? text : std::format("{}, component {}", text, leaf.component);
}

uint32_t shared_components(const Leaf& a, const Leaf& b) {
  if (((a.qualifiers ^ b.qualifiers) & patch_qualifier) != 0) return 0;
  const uint32_t first = std::max(a.first_component(), b.first_component());
  const uint32_t end = std::min(a.first_component() + a.components(), b.first_component() + b.components());
  return end > first ? end - first : 0;
}

bool has_same_scalars(const Leaf& output, const Leaf& input) {
  const Shape from = output.type->shape, to = input.type->shape;
  return from.kind == to.kind && from.width == to.width &&
         (from.kind != ScalarKind::integer || is_signed(output.type) == is_signed(input.type));
}

// An output may have more components than its input, as maintenance4 allows.
bool feeds(const Leaf& output, const Leaf& input) {
  return output.first_component() == input.first_component() &&
         shared_components(output, input) == input.components() && has_same_scalars(output, input);
}

bool overlaps(const Port& port, const Leaf& leaf) {
  return std::ranges::any_of(port.leaves, [&](const Leaf& other) { return shared_components(other, leaf) != 0; });
}

// What the outputs offer one leaf of an input.
struct Supply {
  const Leaf* source = nullptr;  // an output that lies on it: one of another type, if there is one
  uint32_t components = 0;       // that have the right type
};

Supply find_supply(const Interface& outputs, const Leaf& input) {
  Supply supply;
  for (const Port& port : outputs.ports) {
    for (const Leaf& output : port.leaves) {
      const uint32_t shared = shared_components(output, input);
      if (shared == 0) continue;
      if (!has_same_scalars(output, input)) return {&output};
      supply = {&output, supply.components + shared};
    }
  }
  return supply;
}

}  // namespace

std::string type_name(Type* type) {
  const Shape shape = type->shape;
  const bool is_float = shape.kind == ScalarKind::floating;
  if (shape.kind == ScalarKind::boolean) return "bool";
  const std::string_view scalar = is_float ? "float" : is_signed(type) ? "int" : "uint";
  if (shape.lanes == 1) return shape.width == 32 ? std::string(scalar) : std::format("{}{}_t", scalar, shape.width);
  if (shape.width != 32) return std::format("{}{}vec{}", scalar[0], shape.width, shape.lanes);
  return std::format("{}vec{}", scalar.substr(0, is_float ? 0 : 1), shape.lanes);
}

bool Port::is_loaded() const {
  return std::ranges::any_of(uses, [](const Use& use) { return use.node->op == Op::Load; });
}

Interface find_interface(Module& module, StorageClass storage) {
  Interface interface;
  interface.is_understood =
      !module.has(Capability::GeometryShaderPassthroughNV) && !module.has(Capability::PerViewAttributesNV);
  uint32_t parts = 0;
  for (Node* variable : module.entry_points[0]->from(3)) {
    if (storage_of(variable) != storage || std::ranges::contains(interface.ports, variable, &Port::variable)) continue;
    if (variable->op != Op::Variable || has_anywhere(module, variable, Decoration::PerViewNV) ||
        interface.ports.size() == max_parts) {
      interface.is_understood = false;
      break;
    }
    Port& port = interface.ports.emplace_back();
    port.variable = variable;
    port.type = pointee(variable->type);
    if (port.type->op == Op::TypeArray && is_per_vertex(module, variable)) {
      port.vertices = (*port.type)[1];
      port.type = element_type(port.type, 0);
    }
    if (!has_anywhere(module, variable, Decoration::BuiltIn))
      interface.is_understood &= LeafFinder(module, port, parts).run();
  }
  UseFinder finder(interface, storage);
  for (Function* function : module.functions) finder.scan(function);
  return interface;
}

bool has_vertex_arrays(const Module& module, StorageClass storage) {
  if (storage == StorageClass::Output) return shares_outputs(module);
  return module.has(ExecutionModel::TessellationControl) || module.has(ExecutionModel::TessellationEvaluation) ||
         module.has(ExecutionModel::Geometry);
}

bool shares_outputs(const Module& module) {
  return module.has(ExecutionModel::TessellationControl) || module.has(ExecutionModel::MeshEXT) ||
         module.has(ExecutionModel::MeshNV);
}

void pair_ports(Interface& outputs, Interface& inputs) {
  for (Port& input : inputs.ports) {
    if (input.leaves.empty()) continue;
    for (Port& output : outputs.ports) {
      if (std::ranges::none_of(input.leaves, [&](const Leaf& leaf) { return overlaps(output, leaf); })) continue;
      if (input.partner == nullptr && output.partner == nullptr &&
          std::ranges::equal(output.leaves, input.leaves, feeds)) {
        input.partner = &output, output.partner = &input;
      } else {
        input.is_pinned = output.is_pinned = true;
      }
    }
    input.is_pinned |= input.partner == nullptr;
  }
  for (Port& input : inputs.ports) {
    if (input.partner != nullptr) input.is_pinned = input.partner->is_pinned |= input.is_pinned;
  }
}

void require_fit(const Interface& outputs, std::string_view producer, const Interface& inputs,
                 std::string_view consumer) {
  if (!outputs.is_understood || !inputs.is_understood) return;
  for (const Port& input : inputs.ports) {
    for (const Leaf& leaf : input.leaves) {
      const auto [source, components] = find_supply(outputs, leaf);
      if (source == nullptr && input.is_used())
        reject("{}: the input {} has no output in {}", consumer, describe(leaf), producer);
      if (source != nullptr && components < leaf.components())
        reject("{}: the input {} does not fit the output {} of {}", consumer, describe(leaf), describe(*source),
               producer);
    }
  }
}

std::vector<uint32_t> locations_of(const Interface& interface) {
  std::vector<uint32_t> locations;
  for (const Port& port : interface.ports) {
    for (const Leaf& leaf : port.leaves) locations.insert(locations.end(), {leaf.location, leaf.last_location()});
  }
  std::ranges::sort(locations);
  locations.erase(std::unique(locations.begin(), locations.end()), locations.end());
  return locations;
}

}  // namespace hone::linker
