// What hone knows about each opcode: its grammar, from Khronos, and how it may be treated.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/generated/enums.h"

namespace hone {

struct OpGrammar {
  const char* name;
  // A letter an operand, after the result: i id, l literal word, s string, m memory operands with
  // their parameters. What follows a * repeats to the end.
  const char* operands;
  uint16_t number;  // in SPIR-V, or in GLSL.std.450
  uint8_t required;
  bool has_type;
  bool has_result;
  OpCategory category;
};

// Passes compare kinds, so the order matters: values from least constrained to most, then the other
// instructions of straight code, then control flow.
enum class Kind : uint8_t {
  pure,        // a function of its operands that may run anywhere
  guarded,     // the same, but undefined for some operands: it stays under the branches that guard it
  convergent,  // a function of its operands in all the invocations that run it together
  reader,      // a function of memory
  variable,
  debug,   // describes a value without keeping it alive
  effect,  // everything not known to be less: it stays, in order
  terminator,
  label,
};

// How the types of the operands relate to the result's.
enum class Signature : uint8_t { other, integers, floats, booleans, integer_test, float_test, shift, conversion };

struct OpTraits {
  Kind kind = Kind::effect;
  Signature signature = Signature::other;
  bool commutative = false;
  bool lanewise = false;  // each lane of the result depends on that lane of the operands alone
};

extern const std::array<OpGrammar, op_count> op_grammars;
extern const std::array<OpTraits, op_count> op_traits;

inline const OpGrammar& grammar(Op op) { return op_grammars[static_cast<uint16_t>(op)]; }
inline const OpTraits& traits(Op op) { return op_traits[static_cast<uint16_t>(op)]; }
inline Kind kind(Op op) { return traits(op).kind; }

std::optional<Op> spirv_opcode(uint32_t number);
std::optional<Op> glsl_opcode(uint32_t number);

// Empty for a value that the grammar lacks.
std::string_view name_of(Capability capability);
std::string_view name_of(StorageClass storage);

constexpr bool is_access_chain(Op op) { return op == Op::AccessChain || op == Op::InBoundsAccessChain; }
constexpr bool is_untyped_chain(Op op) {
  return op == Op::UntypedAccessChainKHR || op == Op::UntypedInBoundsAccessChainKHR;
}
constexpr bool is_variable(Op op) { return op == Op::Variable || op == Op::UntypedVariableKHR; }

}  // namespace hone
