// Converts between bit patterns, doubles and text.
#include "numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace hone::check {
namespace {

static_assert(std::endian::native == std::endian::little, "scalars are copied by their low bytes");

// A half's bits, shifted up by this much, are the float that is smaller by `half_scale`.
constexpr uint32_t half_shift = 13;
constexpr float half_scale = 0x1p112F;
constexpr uint32_t half_sign = 0x8000;
constexpr uint32_t half_infinity = 0x7C00;

}  // namespace

uint64_t encode_float(double value, uint32_t bits) {
  if (bits == 64) return std::bit_cast<uint64_t>(value);
  const auto single = static_cast<float>(value);
  if (bits == 32) return std::bit_cast<uint32_t>(single);
  if (std::isnan(single)) return half_sign - 1;
  const uint32_t magnitude = std::bit_cast<uint32_t>(std::abs(single) / half_scale) >> half_shift;
  return std::min(magnitude, half_infinity) | (std::signbit(single) ? half_sign : 0);
}

double decode_float(uint64_t pattern, uint32_t bits) {
  if (bits == 64) return std::bit_cast<double>(pattern);
  if (bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(pattern));
  const auto magnitude = static_cast<uint32_t>(pattern & (half_sign - 1));
  if (magnitude > half_infinity) return NAN;
  const float value =
      magnitude == half_infinity ? INFINITY : std::bit_cast<float>(magnitude << half_shift) * half_scale;
  return (pattern & half_sign) != 0 ? -value : value;
}

double epsilon(uint32_t bits) {
  if (bits == 16) return 0x1p-10;
  return bits == 32 ? 0x1p-23 : 0x1p-52;
}

uint64_t load(const Bytes& memory, const Scalar& scalar) {
  uint64_t pattern = 0;
  std::memcpy(&pattern, &memory[scalar.offset], scalar.bits / 8);
  return pattern;
}

void store(Bytes& memory, const Scalar& scalar, uint64_t pattern) {
  std::memcpy(&memory[scalar.offset], &pattern, scalar.bits / 8);
}

std::string to_text(const Scalar& scalar, uint64_t pattern) {
  const int unused = 64 - scalar.bits;
  switch (scalar.kind) {
    case Kind::Float: return fmt::format("{:.{}g}", decode_float(pattern, scalar.bits), scalar.bits == 64 ? 17 : 9);
    case Kind::Signed: return std::to_string(static_cast<int64_t>(pattern << unused) >> unused);
    case Kind::Address: return fmt::format("{:#x}", pattern);
    default: return std::to_string(pattern);
  }
}

}  // namespace hone::check
