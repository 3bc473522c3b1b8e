// A stage's inputs or outputs: where each lies between the stages, and every instruction that touches it.
#pragma once

#include <string>

#include "ir/module.h"

namespace hone::linker {

// The indices that lead from a variable to a part of it.
using Path = std::vector<Node*>;

// The decorations that the linker understands, and can put on a variable of its own. A set of them is a
// mask with a bit for each.
inline constexpr std::array qualifiers = {Decoration::RelaxedPrecision, Decoration::Patch,    Decoration::Flat,
                                          Decoration::NoPerspective,    Decoration::Centroid, Decoration::Invariant,
                                          Decoration::PerPrimitiveEXT};
inline constexpr uint32_t relaxed_qualifier = 1, patch_qualifier = 2, invariant_qualifier = 32;

// A scalar or a vector within a variable. Each has a location to start at.
struct Leaf {
  std::string name;
  std::vector<uint32_t> path;  // within one vertex
  Type* type = nullptr;
  uint32_t location = 0;
  uint32_t component = 0;
  uint32_t qualifiers = 0;

  uint32_t lanes() const { return type->shape.lanes; }
  uint32_t components() const { return lanes() * (type->shape.width == 64 ? 2 : 1); }
  uint32_t first_component() const { return location * 4 + component; }  // among those of all locations
  uint32_t last_location() const { return location + (components() > 4 ? 1 : 0); }
};

// A load or a store.
struct Use {
  Node* node;
  Path path;
  uint32_t position;
  uint32_t stretch;   // the same for uses with no label, call, barrier or emit between them
  bool is_top_level;  // in the entry point, and in none of its constructs
};

// An Input or Output variable.
struct Port {
  Node* variable = nullptr;
  Type* type = nullptr;      // of one vertex's part
  Node* vertices = nullptr;  // the length of the array around `type`, where there is one
  std::vector<Leaf> leaves;  // none for built-ins
  std::vector<Use> uses;
  std::vector<Node*> pointers;      // its access chains, and the debug nodes that name them
  Port* partner = nullptr;          // see `pair_ports`
  bool escapes = false;             // something other than `uses` touches it
  bool is_pinned = false;           // it must stay as and where it is, used or not
  bool has_placed_members = false;  // by a Location or a Component of their own

  bool is_used() const { return escapes || !uses.empty(); }
  bool is_loaded() const;
  Node* vertex_of(const Path& path) const { return vertices != nullptr && !path.empty() ? path[0] : nullptr; }
  Nodes within_vertex(const Path& path) const {
    return Nodes(path.data(), path.size()).subspan(vertex_of(path) != nullptr ? 1 : 0);
  }
};

struct Interface {
  std::vector<Port> ports;
  // False if some variable's extent is unknown, or an extension gives the variables another meaning.
  bool is_understood = true;
};

// The module has one entry point.
Interface find_interface(Module& module, StorageClass storage);

// Whether the stage has an array, with an element for each vertex, in place of an ordinary input or output.
bool has_vertex_arrays(const Module& module, StorageClass storage);

// Whether other invocations see and write the stage's outputs too.
bool shares_outputs(const Module& module);

// Makes partners of an input and an output that have the same leaves. Any other input is pinned, and so
// are the outputs at its locations.
void pair_ports(Interface& outputs, Interface& inputs);

// Fails unless each input that is used, or that lies on an output, has outputs of its scalar type for all its
// components.
void require_fit(const Interface& outputs, std::string_view producer, const Interface& inputs,
                 std::string_view consumer);

// Of a scalar or a vector, in GLSL's spelling.
std::string type_name(Type* type);

// Sorted, and each once.
std::vector<uint32_t> locations_of(const Interface& interface);

}  // namespace hone::linker
