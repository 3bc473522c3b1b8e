// Conversions between float formats, and arithmetic that knows its own rounding error.
#include "rules/evaluate_rounding.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "rules/evaluate.h"

namespace hone {
namespace {

struct Format {
  int fraction_bits;
  int bias;

  [[nodiscard]] uint64_t infinity() const { return static_cast<uint64_t>(2 * bias + 1) << fraction_bits; }
  [[nodiscard]] uint64_t hidden_bit() const { return uint64_t{1} << fraction_bits; }
};

Format format_of(uint32_t width) {
  if (width == 16) return {10, 15};
  return width == 32 ? Format{23, 127} : Format{52, 1023};
}

// For exponents in the range of normal doubles.
double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52); }

// Below this, the rounding error of a double may be a denormal.
constexpr double smallest_exact_double = 0x1p-916;

}  // namespace

double float_value(uint64_t bits, uint32_t width) {
  if (width != 16 && width != 32) return std::bit_cast<double>(bits);
  const Format format = format_of(width);
  const uint64_t magnitude = bits & low_bits(width - 1);
  if (magnitude > format.infinity()) return std::numeric_limits<double>::quiet_NaN();
  const int exponent = static_cast<int>(magnitude >> format.fraction_bits);
  const uint64_t significand = (magnitude & (format.hidden_bit() - 1)) | (exponent == 0 ? 0 : format.hidden_bit());
  const double scale = magnitude == format.infinity()
                           ? std::numeric_limits<double>::infinity()
                           : power_of_two(std::max(exponent, 1) - format.bias - format.fraction_bits);
  const double value = static_cast<double>(significand) * scale;
  return ((bits >> (width - 1)) & 1) != 0 ? -value : value;
}

// Hosts disagree on the sign and payload of a NaN, so every NaN becomes the positive quiet one.
uint64_t float_bits(double value, uint32_t width) {
  const Format format = format_of(width);
  if (std::isnan(value)) return format.infinity() | format.hidden_bit() >> 1;
  const auto bits = std::bit_cast<uint64_t>(value);
  if (width != 16 && width != 32) return bits;
  const uint64_t sign = bits >> 63 << (width - 1);
  const int exponent = std::max(static_cast<int>((bits >> 52) & 0x7ff) - 1023, 1 - format.bias);
  if (exponent > format.bias) return sign | format.infinity();
  const double significand = std::nearbyint(std::abs(value) * power_of_two(format.fraction_bits - exponent));
  // The hidden bit carries into the exponent, and so does a significand that rounds up.
  const uint64_t base = static_cast<uint64_t>(exponent + format.bias - 1) << format.fraction_bits;
  return sign | (base + static_cast<uint64_t>(significand));
}

double FloatArithmetic::read(uint64_t bits, uint32_t width) {
  const uint64_t magnitude = bits & low_bits(width - 1);
  if (magnitude != 0 && magnitude < format_of(width).hidden_bit()) require(!may_flush(width));
  return float_value(bits, width);
}

double FloatArithmetic::round_to(uint32_t width, double value, double error) {
  const bool is_inexact = std::isfinite(value) && error != 0;
  // Rounding to odd first keeps a value near a tie from being rounded twice.
  if (is_inexact && width < 64 && (std::bit_cast<uint64_t>(value) & 1) == 0) {
    value = std::nextafter(value, std::copysign(std::numeric_limits<double>::infinity(), error));
  }
  const double rounded = float_value(float_bits(value, width), width);
  if ((controls_.round_toward_zero & width) != 0) require(!is_inexact && std::isfinite(value) && rounded == value);
  const double smallest = width == 64 ? smallest_exact_double : power_of_two(1 - format_of(width).bias);
  if (value != 0 && std::abs(value) < smallest) require(!may_flush(width));
  return rounded;
}

double FloatArithmetic::approximate(double value) {
  require(width_ < 64 && (controls_.round_toward_zero & width_) == 0);
  return round(value);
}

double FloatArithmetic::add(double a, double b) {
  const double sum = a + b;
  require(sum != 0 || a == -b);
  const double b_part = sum - a;
  const bool may_lose_error = (a != 0 && std::abs(a) < smallest_exact_double) ||  //
                              (b != 0 && std::abs(b) < smallest_exact_double);
  return round(sum, may_lose_error ? 1 : (a - (sum - b_part)) + (b - b_part));
}

double FloatArithmetic::multiply(double a, double b) {
  const double product = a * b;
  require(product != 0 || a == 0 || b == 0);
  return round(product, std::fma(a, b, -product));
}

double FloatArithmetic::divide(double a, double b) {
  require(b != 0 && (a == 0 || !(std::abs(a) < smallest_exact_double)));
  if (b == 0) return 0;
  const double quotient = a / b;
  require(quotient != 0 || a == 0);
  const double remainder = a == 0 ? 0 : std::fma(-quotient, b, a);
  return round(quotient, b < 0 ? -remainder : remainder);
}

double FloatArithmetic::square_root(double a) {
  require(a == 0 || a >= smallest_exact_double);
  const double root = a > 0 ? std::sqrt(a) : a;
  return round(root, std::fma(-root, root, a));
}

double FloatArithmetic::fused_multiply_add(double a, double b, double c) {
  // A double holds the product of two narrower floats exactly.
  if (width_ < 64) return add(a * b, c);
  const double result = std::fma(a, b, c);
  // The separate steps show whether anything rounds or underflows.
  add(multiply(a, b), c);
  return round(result);
}

}  // namespace hone
