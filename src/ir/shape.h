// The shape of a scalar or a vector, and a constant of that shape.
#pragma once

#include <array>
#include <cstdint>

namespace hone {

enum class ScalarKind : uint8_t { none, boolean, integer, floating };

// Signedness is no part of a shape: SPIR-V's opcodes say how they read their operands.
// Anything else, and a float that is not IEEE 754's, has the kind `none`.
struct Shape {
  ScalarKind kind = ScalarKind::none;
  uint8_t width = 0;  // in bits: 1 for a boolean, otherwise 8, 16, 32 or 64
  uint8_t lanes = 0;  // 1 for a scalar

  friend constexpr bool operator==(Shape, Shape) = default;
};

inline constexpr uint32_t max_lanes = 4;

// Each lane is zero-extended from the shape's width.
struct Lanes {
  Shape shape;
  std::array<uint64_t, max_lanes> bits{};

  friend constexpr bool operator==(const Lanes&, const Lanes&) = default;
};

constexpr uint64_t low_bits(uint32_t width) { return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1; }

constexpr int64_t sign_extend(uint64_t bits, uint32_t width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

}  // namespace hone
