// C libraries differ in the last bits of `sin` and its kin, so these are built from the operations
// that IEEE 754 defines exactly. Each reduces its argument and sums a Taylor series in doubles.
// SPIR-V has them for 16 and 32 bits only, which leaves some twenty bits to spare.
#include "rules/evaluate_elementary.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hone {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;
using std::numbers::pi;

constexpr int series_terms = 14;

// x + x * square / 3 + x * square^2 / 5 + ...: atanh for square = x^2, and atan for square = -x^2.
double odd_series(double x, double square) {
  double sum = 0;
  for (int term = series_terms; term >= 0; --term) sum = sum * square + 1.0 / (2 * term + 1);
  return x * sum;
}

double binary_exponential(double x) {
  x = std::clamp(x, -400.0, 400.0);  // far outside any float, and the square is still a double
  const double whole = std::nearbyint(x);
  const double rest = (x - whole) * ln2;
  double sum = 1;
  for (int term = series_terms; term > 0; --term) sum = 1 + sum * rest / term;
  return std::ldexp(sum, static_cast<int>(whole));
}

double binary_logarithm(double x) {
  int exponent = 0;
  std::frexp(x * (std::numbers::sqrt2 / 2), &exponent);
  const double near_one = std::ldexp(x, -exponent);
  const double ratio = (near_one - 1) / (near_one + 1);
  return exponent + 2 * log2e * odd_series(ratio, ratio * ratio);
}

double exponential(double x) { return binary_exponential(x * log2e); }
double logarithm(double x) { return binary_logarithm(x) * ln2; }

// The high part of pi/2 has 33 bits, so its multiples are exact up to this angle.
constexpr double largest_angle = 0x1p20;
constexpr double half_pi_high = 0x1.921fb544p0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;

// sin(x + quarter_turns * pi/2)
double sine(double x, int quarter_turns) {
  const double turns = std::nearbyint(x * (2 / pi));
  const double rest = turns == 0 ? x : (x - turns * half_pi_high) - turns * half_pi_low;
  const auto quadrant = static_cast<unsigned>(static_cast<int>(turns) + quarter_turns);
  const bool is_cosine = (quadrant & 1U) != 0;
  double sum = 1;
  for (int power = series_terms + (is_cosine ? 0 : 1); power > 1; power -= 2) {
    sum = 1 - sum * rest * rest / (power * (power - 1));
  }
  if (!is_cosine) sum *= rest;
  return (quadrant & 2U) != 0 ? -sum : sum;
}

// The angle of the point (x, y), which is not the origin.
double arctangent(double y, double x) {
  const bool is_steep = std::abs(y) > std::abs(x);
  double slope = std::abs(is_steep ? x / y : y / x);
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  double angle = 4 * odd_series(slope, -slope * slope);
  if (is_steep) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return std::copysign(angle, y);
}

}  // namespace

std::optional<double> elementary_function(Op op, double x, double y) {
  using enum Op;
  constexpr std::optional<double> undefined;
  const double size = std::abs(x);
  // Here the odd hyperbolic functions are their argument, and their formulas would cancel.
  const bool is_tiny = size < 0x1p-16;
  switch (op) {
    case GlslRadians: return x * (pi / 180);
    case GlslDegrees: return x * (180 / pi);
    case GlslSin: return size > largest_angle ? undefined : sine(x, 0);
    case GlslCos: return size > largest_angle ? undefined : sine(x, 1);
    case GlslTan: return size > largest_angle ? undefined : sine(x, 0) / sine(x, 1);
    case GlslAsin: return size > 1 ? undefined : arctangent(x, std::sqrt(1 - x * x));
    case GlslAcos: return size > 1 ? undefined : arctangent(std::sqrt(1 - x * x), x);
    case GlslAtan: return arctangent(x, 1);
    case GlslAtan2: return x == 0 && y == 0 ? undefined : arctangent(x, y);
    case GlslSinh: return is_tiny ? x : (exponential(x) - exponential(-x)) / 2;
    case GlslCosh: return (exponential(x) + exponential(-x)) / 2;
    case GlslTanh: return is_tiny ? x : 1 - 2 / (exponential(2 * x) + 1);
    case GlslAsinh: return is_tiny ? x : std::copysign(logarithm(size + std::sqrt(x * x + 1)), x);
    case GlslAcosh: return x < 1 ? undefined : logarithm(x + std::sqrt(x * x - 1));
    case GlslAtanh:
      if (size >= 1) return undefined;
      return is_tiny ? x : logarithm((1 + x) / (1 - x)) / 2;
    case GlslExp: return exponential(x);
    case GlslExp2: return binary_exponential(x);
    case GlslLog: return x <= 0 ? undefined : logarithm(x);
    case GlslLog2: return x <= 0 ? undefined : binary_logarithm(x);
    case GlslPow:
      if (std::signbit(x) || (x == 0 && y <= 0)) return undefined;
      return x == 0 ? 0 : binary_exponential(y * binary_logarithm(x));
    default: return undefined;
  }
}

}  // namespace hone
