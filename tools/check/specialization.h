// Makes up values for a program's specialization constants.
#pragma once

#include <map>

#include "interface.h"

namespace hone::check {

struct SpecializedValue {
  uint64_t pattern = 0;
  uint32_t size = 0;
  friend bool operator==(const SpecializedValue&, const SpecializedValue&) = default;
};
using Specialization = std::map<uint32_t, SpecializedValue>;

// Each round costs a compilation, so there are few.
inline constexpr uint32_t specialization_rounds = 3;

// Round 0 keeps the defaults, round 1 changes mostly modes, and round 2 changes sizes too.
Specialization make_specialization(const Program& program, uint32_t round);

}  // namespace hone::check
