// A module: the arena that owns its nodes, its interned types and constants, and its sections.
#pragma once

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <initializer_list>
#include <memory_resource>
#include <optional>
#include <vector>

#include "ir/bounded_heap.h"
#include "ir/float_controls.h"
#include "ir/list.h"
#include "ir/types.h"

namespace hone {

// Operands for a call, as a braced list or as any contiguous range.
struct Operands : Nodes {
  Operands() = default;
  Operands(const std::initializer_list<Node*>& list) : Nodes(list.begin(), list.size()) {}
  template <std::convertible_to<Nodes> Container>
  Operands(const Container& nodes) : Nodes(nodes) {}
};

// Where an instruction came from, in either of SPIR-V's two notations.
struct Location {
  Node* line = nullptr;  // an OpLine or a DebugLine, in no list
  Node* scope = nullptr;
  Node* inlined_at = nullptr;
};

// What makes two nodes the same value, given operands that are resolved.
struct NodeKey {
  Op op;
  Type* type;
  Nodes operands;
  uint64_t bits = 0;
};

struct SameNode {
  using is_transparent = void;
  static NodeKey key(const NodeKey& key) { return key; }
  static NodeKey key(const Node* node) {
    return {node->op, node->type, node->from(0),
            node->op == Op::Constant || node->op == Op::Literal ? bits_of(node) : 0};
  }

  size_t operator()(const auto& node) const {
    const NodeKey k = key(node);
    uint64_t hash =
        static_cast<uint64_t>(k.op) + (reinterpret_cast<uintptr_t>(k.type) << 16) + k.bits * 0x9E3779B97F4A7C15;
    for (const Node* operand : k.operands) hash = (hash + reinterpret_cast<uintptr_t>(operand)) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
  }
  bool operator()(const auto& left, const auto& right) const {
    const NodeKey a = key(left), b = key(right);
    return a.op == b.op && a.type == b.type && a.bits == b.bits && std::ranges::equal(a.operands, b.operands);
  }
};

class Module {
 public:
  explicit Module(size_t input_words);

  uint32_t version = 0;
  uint32_t generator = 0;
  uint32_t instructions_read = 0;  // in functions, without debug information
  std::vector<Capability> capabilities;
  std::vector<Node*> extensions;
  std::vector<Node*> models;        // OpMemoryModel and its like
  std::vector<Node*> entry_points;  // model, function, name, interface
  std::vector<Node*> modes;
  std::vector<Node*> sources;        // OpSource and its like, then OpModuleProcessed
  std::vector<Node*> variables;      // a Private or Workgroup one is written only if used
  std::vector<Node*> retained;       // other globals that are written, used or not
  std::vector<Function*> functions;  // callees first
  std::vector<Location> locations{1};
  Node* debug_set = nullptr;  // the import of NonSemantic.Shader.DebugInfo.100
  FloatControls float_controls;
  bool has_observed_members = false;  // in any struct: see Type::observed
  bool has_temporaries = false;       // from when a Builder makes one until promotion

  // Debug information is in no pass's budget, since it must change no decision. Once its own is spent, no more is
  // made, so the descriptions that are left may be stale.
  uint64_t description_budget = UINT64_MAX;
  bool spend_on_descriptions(uint64_t cost) { return (description_budget -= std::min(cost, description_budget)) != 0; }

  bool has(Capability capability) const { return std::ranges::contains(capabilities, capability); }
  bool has(ExecutionModel model) const;
  bool has(ExecutionMode mode) const;
  bool at_least(uint32_t major, uint32_t minor) const { return version >= (major << 16 | minor << 8); }

  bool has_storage_only_types() const { return has_storage_only_types_; }

  // Ids run below this.
  uint32_t node_count() const { return node_count_; }

  // Nodes that are in no list yet.
  template <class T = Node>
  T* make(Op op, Type* type, Operands operands = {}) {
    T* node = new (arena_.allocate(sizeof(T) + operands.size_bytes(), alignof(T))) T;
    node->op = op;
    node->id = node_count_++;
    node->type = type;
    node->size = static_cast<uint32_t>(operands.size());
    node->operands = reinterpret_cast<Node**>(node + 1);
    for (size_t i = 0; i < operands.size(); ++i) node->operands[i] = operands[i];
    return node;
  }
  template <class T = Node>
  T* make_global(Op op, Type* type, Operands operands = {}) {
    T* node = make<T>(op, type, operands);
    node->flags = Flag::global;
    return node;
  }
  Node* make_jump(Label* target, Operands arguments = {});
  Label* make_construct(Op op, Operands operands = {});  // a head and its End
  Label* make_arm(Op op, Label* after, Operands operands = {});
  Node* make_parameter(Type* type, uint16_t flags = 0);
  Node* make_words(std::span<const uint32_t> words);
  Type* make_type(Op op, Operands operands);
  // A node with the same opcode, operands, decorations and location; not for labels or jumps.
  Node* copy(const Node* node);

  template <class T>
  std::span<T> allocate(size_t count) {
    return {static_cast<T*>(arena_.allocate(count * sizeof(T), alignof(T))), count};
  }
  std::span<Node*> join(Operands first, Operands second = {});
  void set_operands(Node* node, Operands operands);
  void append_operands(Node* node, Operands operands);

  // Interned: equal ones are the same node.
  Node* literal(uint32_t value) {
    return value < small_literals_.size() && small_literals_[value] != nullptr ? small_literals_[value]
                                                                               : new_literal(value);
  }
  Type* type(Op op, Operands operands = {});
  Type* bool_type(uint32_t lanes = 1);
  Type* int_type(uint32_t width, bool is_signed);
  Type* uint_type() { return int_type(32, false); }
  Type* vector_type(Type* scalar, uint32_t lanes);  // the scalar itself for one lane
  Type* pointer_type(StorageClass storage, Type* pointee);
  Node* global(Op op, Type* type, Operands operands = {});
  Node* constant(Type* type, uint64_t bits);  // in every lane
  Node* constant(Type* type, const Lanes& lanes);
  Node* boolean(bool value) { return constant(bool_type(), value ? 1 : 0); }
  Node* index(uint64_t value) { return constant(int_type(32, true), value); }
  Node* null(Type* type);
  Node* undefined(Type* type) { return global(Op::Undef, type); }
  Node* debug_instruction(DebugOp op, Operands operands = {});
  // Lets the calls above find a node that was made by hand, unless they have one like it.
  void adopt(Node* node) { interned_.insert(node); }

  // Names and decorations are SPIR-V's instructions without their target, in lists that copies share.
  Range notes(const Node* node) const { return note_list(node->notes); }
  Range note_list(uint32_t list) const { return {notes_[list], nullptr}; }
  uint32_t prepend_note(uint32_t list, Node* note);
  void decorate(Node* node, Decoration decoration, Operands operands = {});
  void undecorate(Node* node, Decoration decoration);
  // The decoration's own operands start at 1, or at 2 for a member's.
  const Node* find_decoration(const Node* node, Decoration decoration) const;
  const Node* find_decoration(const Type* type, uint32_t member, Decoration decoration) const;
  // The first of those operands.
  std::optional<uint32_t> decoration_value(const Node* node, Decoration decoration) const;
  std::optional<uint32_t> decoration_value(const Type* type, uint32_t member, Decoration decoration) const;
  std::string_view name(const Node* node) const;
  std::string_view name(const Type* type, uint32_t member) const;
  template <class Predicate>
  void remove_notes(Node* node, Predicate unwanted) {
    uint32_t kept = 0;
    for (const Node* note : notes(node)) {
      if (!unwanted(note)) kept = prepend_note(kept, copy(note));
    }
    node->notes = kept;
  }

  void remove_all_notes(bool (*unwanted)(const Node* note));

  uint32_t add_location(const Location& location);

 private:
  Node* new_literal(uint32_t value);
  Node* scalar(Op op, Type* type, uint64_t bits);

  BoundedHeap heap_;
  std::pmr::monotonic_buffer_resource arena_;
  uint32_t node_count_ = 0;
  boost::unordered_flat_set<Node*, SameNode, SameNode> interned_;
  std::array<Node*, 64> small_literals_{};
  Type* bool_type_ = nullptr;
  bool has_storage_only_types_ = false;
  std::vector<Node*> notes_{nullptr};
};

inline bool is_name(const Node* note) { return note->op == Op::Name || note->op == Op::MemberName; }
inline Function* function_of(const Node* entry_point) { return as_function((*entry_point)[1]); }
inline std::span<Node*> interface_of(const Node* entry_point) { return entry_point->from(3); }
inline ExecutionModel model_of(const Node* entry_point) { return ExecutionModel{literal_of(entry_point, 0)}; }
inline StorageClass storage_of(const Node* pointer) { return storage_class(pointer->type); }
// Whether it points into memory that only this invocation's code can reach.
inline bool is_own_memory(const Node* pointer) {
  return storage_of(pointer) == StorageClass::Function || storage_of(pointer) == StorageClass::Private;
}
inline Node* initializer_of(const Node* variable) {
  const size_t index = variable->op == Op::Variable ? 1 : 2;
  return index < variable->size ? (*variable)[index] : nullptr;
}

struct SourceLine {
  std::string_view file;
  uint32_t line = 0;
};
// Where the module says that a node came from, in either notation.
SourceLine source_line(const Module& module, const Node* node);

// No application can tell whether such memory is there.
inline bool is_internal(const Node* pointer) {
  return storage_of(pointer) == StorageClass::Private || storage_of(pointer) == StorageClass::Workgroup;
}
// Its initializer also zeroes the workgroup blocks that lie over it.
inline bool initializes_others(const Module& module, const Node* variable) {
  return storage_of(variable) == StorageClass::Workgroup && initializer_of(variable) != nullptr &&
         module.find_decoration(variable, Decoration::Aliased) != nullptr;
}

}  // namespace hone
