// Float arithmetic of 16, 32 or 64 bits, carried out in doubles.
//
// Each step uses only operations that IEEE 754 defines to the bit, rounds to the nearest value of the
// width, and notes whether a device could be bound to answer differently. The host must round to
// nearest. It may flush denormal doubles, as games make it do: no result here depends on one.
#pragma once

#include <cstdint>

#include "ir/float_controls.h"

namespace hone {

class FloatArithmetic {
 public:
  FloatArithmetic(uint32_t width, FloatControls controls) : width_(width), controls_(controls) {}

  [[nodiscard]] uint32_t width() const { return width_; }
  [[nodiscard]] bool is_defined() const { return is_defined_; }
  [[nodiscard]] bool preserves_specials() const { return (controls_.preserve_specials & width_) != 0; }

  // Leaves the whole computation without a result unless `condition` holds.
  void require(bool condition) { is_defined_ = is_defined_ && condition; }

  double read(uint64_t bits, uint32_t width);

  // Rounds `value + error`, where `error` is less than the last place of `value`.
  double round(double value, double error = 0) { return round_to(width_, value, error); }
  double round_to(uint32_t width, double value, double error = 0);

  // Rounds the value of a function that Vulkan only bounds.
  double approximate(double value);

  double add(double a, double b);
  double subtract(double a, double b) { return add(a, -b); }
  double multiply(double a, double b);
  double divide(double a, double b);
  double square_root(double a);
  double fused_multiply_add(double a, double b, double c);

 private:
  [[nodiscard]] bool may_flush(uint32_t width) const { return width == 64 || (controls_.flush_denormals & width) != 0; }

  uint32_t width_;
  FloatControls controls_;
  bool is_defined_ = true;
};

}  // namespace hone
