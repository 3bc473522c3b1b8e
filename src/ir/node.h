// The IR's one entity. Instructions, constants, types, literals and labels are all nodes, with
// SPIR-V's opcodes and its operands in its order.
//
// A function is one flat list in which labels bracket the constructs, so every walk is a loop:
//
//   Function(p)   If c        Switch x      Loop(p) a     Scope
//     arm           arm       Case(p) a       arm           arm
//   End(result)   Else          arm         End(p)        End(p)
//                   arm       Case(p) a
//                 End(p)        arm
//                             End(p)
//
// Each arm ends in its only terminator, most often a Jump, whose operands become the parameters (p)
// of its target. The operands (a) of a Loop or a Case do the same for the entry from above.
// An arm's Jump may go on to what follows it: the End of its If, the next Case, its own Loop. From
// any depth a Jump may also leave for the End of a Function, Switch, Loop or Scope around it.
//
// A value is visible from its definition to the end of its arm. That is all there is to dominance.
//
// Hone's other opcodes, by their operands:
//
//   Parameter       none; it is in no list, but in its label's `parameters`
//   Glsl...         those of the GLSL.std.450 instruction, without its set and number
//   DebugDeclare,   likewise: the source variable, its subject, an expression, and any indices
//   DebugValue
//   NonSemantic     those of an OpExtInst in any other non-semantic set, or outside functions
//
// There are no use lists. A replaced node becomes an Alias, and readers `resolve` their operands.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/opcodes.h"
#include "ir/shape.h"

namespace hone {

struct Flag {
  enum : uint16_t {
    // Decorations that most passes have to mind.
    non_uniform = 1 << 0,
    relaxed = 1 << 1,
    no_contraction = 1 << 2,
    decorated = 1 << 3,  // its notes hold some other decoration

    global = 1 << 4,          // outside every function: visible everywhere, and its mark is 0 between passes
    temporary = 1 << 5,       // a variable that hone made to carry a value, and must promote
    read_only = 1 << 6,       // a variable whose memory is proven never to change
    shared = 1 << 7,          // had several uses when they were last counted: a hint, never a proof
    declared_ahead = 1 << 8,  // a pointer type that a struct may name before its definition
    settled = 1 << 9,         // a loop that is not to be peeled or guarded again
    argument = 1 << 10,       // a parameter of a Function
    invariant = 1 << 11,      // feeds an Invariant output, so it must round as in any other shader

    // Only during the forward sweep: what is known of a value where the sweep stands.
    decided = 1 << 12,  // it is a constant
    bounded = 1 << 13,
    known = decided | bounded,

    identity = relaxed | no_contraction | decorated,  // values that differ in these are different
    decorations = identity | non_uniform,
  };
};

struct Type;

struct Node {
  Op op{};
  uint16_t flags = 0;
  uint32_t size = 0;      // of `operands`
  uint32_t id = 0;        // unique in the module, in order of creation
  uint32_t mark = 0;      // belongs to the running pass
  uint32_t location = 0;  // in Module::locations
  uint32_t notes = 0;     // names and decorations: see Module::notes
  Type* type = nullptr;   // null unless this is a value
  Node** operands = nullptr;
  Node* previous = nullptr;  // of an Alias, its replacement
  Node* next = nullptr;

  Node*& operator[](size_t index) const { return operands[index]; }
  Node** begin() const { return operands; }
  Node** end() const { return operands + size; }
  std::span<Node*> from(size_t first) const { return {operands + first, size - first}; }
  bool has(uint16_t flag) const { return (flags & flag) != 0; }
  void clear(uint16_t flag) { flags &= static_cast<uint16_t>(~flag); }
};

using Nodes = std::span<Node* const>;

// A Literal operand, or a scalar Constant or SpecConstant.
struct Scalar : Node {
  uint64_t bits = 0;
};

// A string, or the literals that end an instruction.
struct Words : Node {
  std::span<const uint32_t> words;
};

struct Type : Node {
  Shape shape;
  uint8_t depth = 0;
  bool storage_only = false;          // holds narrow numbers that the module may only load, store and convert
  bool opaque = false;                // holds something that is no number, boolean or address
  bool observed = false;              // holds a Volatile or Coherent member
  bool has_variable_pointer = false;  // is or holds one, which no composite instruction may take or give
};

struct Label : Node {
  Label* head = nullptr;       // the construct's first label
  Label* following = nullptr;  // its next
  Label* last = nullptr;       // its End
  std::span<Node*> parameters;
  std::span<const uint32_t> literals;  // the values of a Case; what follows a Loop's control
  uint32_t control = 0;                // the SPIR-V hints, or one of the two below
};

inline constexpr uint32_t default_case = 1;    // the control of a Switch's default
inline constexpr uint32_t continue_scope = 1;  // the control of a Scope whose End was a continue target

struct Jump : Node {
  Label* target = nullptr;
};

// Its `type` is its signature.
struct Function : Label {
  Node* debug_function = nullptr;
  bool is_entry_point = false;
};

inline Node* resolve(Node* node) {
  if (node->op != Op::Alias) [[likely]]
    return node;
  Node* found = node;
  while (found->op == Op::Alias) found = found->previous;
  for (Node* step = nullptr; node != found; node = step) step = node->previous, node->previous = found;
  return found;
}

inline void resolve_operands(Node* node) {
  for (Node*& operand : *node) {
    if (operand->op == Op::Alias) [[unlikely]]
      operand = resolve(operand);
  }
}

// An operand of a node that the running pass may not have resolved.
inline Node* operand(const Node* node, size_t index) { return resolve((*node)[index]); }

// The pointer that a run of access chains starts from.
template <class N>
N* base_of(N* pointer) {
  while (is_access_chain(pointer->op)) pointer = operand(pointer, 0);
  return pointer;
}

inline bool is_label(const Node* node) { return kind(node->op) == Kind::label; }
inline bool is_debug(const Node* node) { return kind(node->op) == Kind::debug; }
inline Label* as_label(Node* node) { return static_cast<Label*>(node); }
inline Type* as_type(Node* node) { return static_cast<Type*>(node); }
inline Function* as_function(Node* node) { return static_cast<Function*>(node); }
inline Label*& target_of(Node* jump) { return static_cast<Jump*>(jump)->target; }
inline bool jumps_to(Node* node, const Label* label) { return node->op == Op::Jump && target_of(node) == label; }

// The pointer or the value that a debug node describes.
inline Node*& subject_of(const Node* description) { return (*description)[1]; }

inline uint64_t bits_of(const Node* scalar) { return static_cast<const Scalar*>(scalar)->bits; }
inline uint32_t literal_of(const Node* node, size_t index) { return static_cast<uint32_t>(bits_of((*node)[index])); }
inline std::span<const uint32_t> words_of(const Node* words) { return static_cast<const Words*>(words)->words; }

inline std::string_view text_of(std::span<const uint32_t> words) {
  const std::string_view padded(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return padded.substr(0, padded.find('\0'));
}

// Where the memory operands of a Load or a Store begin.
inline size_t memory_operands_at(const Node* access) { return access->op == Op::Load ? 1 : 2; }

// The mask that opens a node's optional memory or image operands.
inline uint32_t mask_of(const Node* node, size_t index) {
  return index < node->size && (*node)[index]->op == Op::Literal ? literal_of(node, index) : 0;
}

}  // namespace hone
