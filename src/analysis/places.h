// Names for pieces of memory, and which of them may overlap.
//
// A place is a root, a view of it, and a path. A root is one variable, or all the variables of one
// binding, or all addresses. A view is the pointer that the path starts from. Each step of a path is a
// value plus a constant, so `a[i]` and `a[i + 1]` differ. Places are interned: equal means identical.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/module.h"

namespace hone {

// Memory in different pools never overlaps.
enum class Pool : uint8_t {
  constant,
  function,
  private_,
  workgroup,
  task_payload,
  output,
  device,  // buffers, addresses and storage images
  payload,
  incoming_payload,
  hit_attributes,
  helper_invocation,  // this and the next two are built-in inputs that change
  subgroup_built_ins,
  ray_maximum,
  other,  // of which hone assumes nothing
};
inline constexpr uint32_t pool_count = static_cast<uint32_t>(Pool::other) + 1;

// The pool of a pointer whose variable is unknown.
Pool pool_of(StorageClass storage);

// Whether a variable of the class stands for descriptors.
inline bool is_bound(StorageClass storage) {
  return storage == StorageClass::UniformConstant || storage == StorageClass::Uniform ||
         storage == StorageClass::StorageBuffer;
}

// Whether two bindings without Restrict or Aliased may overlap.
enum class Aliasing : uint8_t { cautious, strict };

// How much of what happens to memory can be seen from outside the invocation.
enum class Observation : uint8_t { plain, coherent, is_volatile };

struct Place;

struct Root {
  Pool pool;
  bool is_shared = false;     // may overlap any other shared root
  bool is_wild = false;       // stands for all of its pool
  bool is_read_only = false;  // nothing writes it, not even at a barrier
  Node* variable = nullptr;   // the first, if it has any
  Place* whole = nullptr;
  uint32_t latest = 0;  // belongs to the running History

  bool never_changes() const { return pool == Pool::constant || is_read_only; }
  // No other invocation or shader can look.
  bool is_own() const { return pool == Pool::function || pool == Pool::private_; }
};

// What a pass knows of a place.
struct Fact {
  Node* node = nullptr;
  uint32_t time = 0;
  uint32_t operands = 0;  // the mask of the access that it came from
  bool is_stored = false;
  bool is_relaxed = false;
};

struct Place {
  Root* root;
  Place* parent = nullptr;  // null for a view
  Node* base = nullptr;     // the value in this step's index, if any; a view's pointer
  int64_t offset = 0;       // the constant in the index; a view's bytes from its origin
  Type* type = nullptr;     // null for texels and for a whole root
  Node* origin = nullptr;   // views with one origin can be compared by bytes
  uint32_t depth = 0;
  Observation inherited = Observation::plain;    // from the decorations on the way here
  Observation observation = Observation::plain;  // from those and the ones within
  bool has_children = false;
  bool is_descriptor = false;  // the step chooses among descriptors, which may be the same memory
  // These belong to the running History.
  uint32_t latest = 0;
  Fact fact = {};

  // It stands for anywhere in its root, and so can hold no fact.
  bool is_whole() const { return this == root->whole; }
};

// Whether a value's name means the same number in both places. Between invocations it does not.
enum class Indices : uint8_t { comparable, unrelated };

class Places {
 public:
  Places(Module& module, Aliasing aliasing) : module_(module), aliasing_(aliasing) {}

  // What a pointer points to. An untyped one points to a value of type `accessed`, or else anywhere in its root.
  Place* of(Node* pointer, Type* accessed = nullptr);
  Place* texel(Node* image, Node* coordinate, Node* sample);
  Place* all_texels(Node* image);
  Place* element(Place* parent, uint64_t index) { return step(parent, nullptr, static_cast<int64_t>(index)); }
  Place* step(Place* parent, Node* base, int64_t offset);
  Place* all_of(Pool pool) { return roots().wild[static_cast<uint32_t>(pool)]->whole; }
  // Whatever a function's pointer parameters in the Function class point to.
  Place* arguments() { return roots().arguments->whole; }
  Root* root_of(Node* variable);

  bool may_overlap(const Place* a, const Place* b, Indices indices = Indices::comparable) const;

  // Whether sampling may see what the module writes.
  bool has_aliased_textures() { return roots().has_aliased_textures; }

  // After a change to a variable's decorations. Places that were handed out are then meaningless.
  void forget() { roots_.reset(), places_.clear(); }

 private:
  struct Roots {
    std::array<Root*, pool_count> wild{};
    Root* addresses = nullptr;
    Root* arguments = nullptr;
    Root* descriptors = nullptr;  // the handles themselves, as opposed to texels
    boost::unordered_flat_map<const Node*, Root*> by_variable;
    bool has_aliased_textures = false;
  };
  struct Key {
    const void* parent;
    const void* base;
    int64_t offset;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    size_t operator()(const Key& key) const {
      return (reinterpret_cast<uintptr_t>(key.parent) * 31 + reinterpret_cast<uintptr_t>(key.base)) *
                 0x9E3779B97F4A7C15 +
             static_cast<size_t>(key.offset);
    }
  };

  Roots& roots() { return roots_ ? *roots_ : find_roots(); }
  Roots& find_roots();
  Root* make_root(Pool pool, Node* variable = nullptr);
  Place* make_place(const Place& place);
  Place* view(Node* pointer, Type* type);
  Root* root_at(Node* source);
  Place* index(Place* parent, Node* value);
  Place* image_behind(Node* pointer);
  std::pair<int64_t, int64_t> extent_of(const Place* place) const;

  Module& module_;
  Aliasing aliasing_;
  std::optional<Roots> roots_;
  boost::unordered_flat_map<Key, Place*, KeyHash> places_;
  mutable boost::unordered_flat_map<const Place*, std::pair<int64_t, int64_t>> extents_;
};

// The type of a variable's contents, or null if an untyped one has none.
inline Type* data_type(const Node* variable) {
  if (variable->op == Op::Variable) return pointee(variable->type);
  return variable->size > 1 ? as_type((*variable)[1]) : nullptr;
}

// The same without the arrays around it: of a descriptor, its block or its handle.
Type* resource_type(const Node* variable);

// How many of a struct's members have a decoration; 0 for any other type, or none.
size_t members_with(const Module& module, const Type* type, Decoration decoration);

// Whether a pointer may lead to a Volatile or Coherent member. An untyped one may be used with any struct.
inline bool may_be_observed(const Module& module, const Node* pointer) {
  const Type* type = pointee(pointer->type);
  return type != nullptr ? type->observed : module.has_observed_members;
}

// What a variable's or a parameter's own decorations say.
Observation declared_observation(const Module& module, const Node* declaration);

inline const Place* ancestor_at(const Place* place, uint32_t depth) {
  while (place->depth > depth) place = place->parent;
  return place;
}
inline bool contains(const Place* outer, const Place* inner) { return ancestor_at(inner, outer->depth) == outer; }

}  // namespace hone
