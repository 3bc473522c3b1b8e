// Where the numbers lie in a piece of memory, and what they are called.
//
// One tree describes buffers, push constants, texels and stage variables alike, so that one walk
// serves to fill them, to compare them and to name a difference.
#pragma once

#include <cstddef>
#include <functional>

#include "module.h"

namespace hone::check {

enum class Kind : uint8_t { Unsigned, Signed, Float, Normalized, Address, Array, Struct };

struct Shape {
  Kind kind = Kind::Struct;
  uint32_t bits = 0;    // of a scalar
  Id type = 0;          // of a scalar that comes from a module
  uint32_t count = 0;   // of an array, vector or matrix
  uint32_t stride = 0;  // likewise
  uint32_t offset = 0;  // within the enclosing struct
  std::string name;     // likewise
  std::vector<Shape> parts;
};

// The most memory that one check may use.
inline constexpr size_t memory_limit = size_t{64} << 20;

// Obeys the type's explicit layout and gives a runtime array a made-up length.
Shape buffer_shape(const Module& module, Id type);
// Packs the type's scalars, each widened to at least 32 bits.
Shape stage_shape(const Module& module, Id type);

Shape scalar_shape(Kind kind, uint32_t bits);
// A stride of 0 packs the elements.
Shape array_of(Shape element, uint32_t count, uint32_t stride = 0);
// Adds a member at the end of a struct and returns its offset.
uint32_t append_member(Shape& parent, std::string name, Shape member);
uint32_t size_of(const Shape& shape);

struct Leaf {
  const Shape& scalar;
  uint32_t offset;
  std::span<const uint32_t> path;  // the indices that lead to it
};
void for_each_leaf(const Shape& shape, const std::function<void(const Leaf&)>& visit);

// Such as ".lights[2].color[0]"; empty if no scalar starts at `offset`.
std::string path_to(const Shape& shape, uint32_t offset);

}  // namespace hone::check
