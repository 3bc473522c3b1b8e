// Known bits and unsigned ranges of integers, worked out on demand from a few levels of operands.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "ir/types.h"

namespace hone {

// What holds for every lane of a value.
struct Bounds {
  uint64_t zeros = 0;  // bits known to be clear; all those past the width are
  uint64_t ones = 0;
  uint64_t min = 0;
  uint64_t max = 0;

  static Bounds any(uint32_t width) { return {~low_bits(width), 0, 0, low_bits(width)}; }
  static Bounds exactly(uint64_t value) { return {~value, value, value, value}; }
  static Bounds between(uint64_t min, uint64_t max) { return Bounds{0, 0, min, max}.tightened(); }

  // Lets the bits and the range inform each other.
  Bounds tightened() const;
  bool is_constant() const { return min == max; }
  bool is_non_negative(uint32_t width) const { return max <= low_bits(width - 1); }
  bool operator==(const Bounds&) const = default;
};

Bounds either(const Bounds& a, const Bounds& b);
Bounds both(const Bounds& a, const Bounds& b);

// The result of a binary integer operation: arithmetic, bitwise, a shift, a minimum or a maximum.
Bounds combine(Op op, const Bounds& a, const Bounds& b, uint32_t width);

// The outcome of an integer comparison, if the bounds of its operands decide it.
std::optional<bool> compare(Op op, const Bounds& a, const Bounds& b, uint32_t width);

class BoundsTable {
 public:
  BoundsTable() = default;
  BoundsTable(const BoundsTable&) = delete;
  BoundsTable& operator=(const BoundsTable&) = delete;
  ~BoundsTable();

  // For a plain integer value.
  Bounds of(const Node* value) const { return of(value, max_depth); }

  // What a branch implies, until the table is rewound past it.
  void assume(Node* value, const Bounds& bounds);
  void assume_comparison(const Node* comparison, bool outcome);
  // What holds wherever the value is visible.
  void define(Node* value, const Bounds& bounds);

  uint32_t checkpoint() const { return static_cast<uint32_t>(log_.size()); }
  void rewind(uint32_t checkpoint);

 private:
  static constexpr uint32_t max_depth = 4;
  Bounds of(const Node* value, uint32_t depth) const;
  Bounds derive(const Node* value, uint32_t depth) const;

  boost::unordered_flat_map<const Node*, Bounds> known_;  // of the values with Flag::bounded
  std::vector<std::pair<Node*, Bounds>> log_;
  std::vector<Node*> flagged_;
};

}  // namespace hone
