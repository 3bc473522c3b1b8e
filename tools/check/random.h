// Random numbers that are the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hone::check {

// SplitMix64. The standard distributions differ between libraries, and a seed should not.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }
  uint32_t below(size_t limit) { return static_cast<uint32_t>((bits() >> 32) * limit >> 32); }
  bool one_in(uint32_t odds) { return below(odds) == 0; }
  double between(double low, double high) { return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53; }

 private:
  uint64_t state_;
};

}  // namespace hone::check
