// The limits that the manual states. Input past the first group is refused; at the second, growth stops.
#pragma once

#include <cstdint>

namespace hone::limits {

inline constexpr uint64_t module_bytes = uint64_t{256} << 20;
inline constexpr uint32_t control_nesting = 1023;  // SPIR-V's own
inline constexpr uint32_t type_nesting = 255;      // SPIR-V's own, for structs
// The IR may take this many bytes, and `memory_factor` times the input's.
inline constexpr uint64_t memory = uint64_t{1} << 30;
inline constexpr uint64_t memory_factor = 256;

// Inlining and unrolling may each add this many instructions, and `growth_factor` times the input's. Debug
// information, and the promotion of a function's variables, have like budgets.
inline constexpr uint64_t growth = 200'000;
inline constexpr uint64_t growth_factor = 16;
constexpr uint64_t growth_budget(uint64_t size) { return growth + growth_factor * size; }
// Inlining that the user demands may add this many, and then fails.
inline constexpr uint64_t forced_growth = 2'000'000;
// Neither nests deeper than this, which leaves room for the ifs that replace early exits.
inline constexpr uint32_t grown_nesting = 400;
// Those ifs nest this deep. Then the tests of a flag follow each other.
inline constexpr uint32_t nested_exits = 16;

}  // namespace hone::limits
