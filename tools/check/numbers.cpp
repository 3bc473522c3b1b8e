// Converts between bit patterns, doubles and text.
#include "numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <format>

namespace hone::check {

static_assert(std::endian::native == std::endian::little, "scalars are copied by their low bytes");

uint64_t encode_float(double value, uint32_t bits) {
  if (bits == 64) return std::bit_cast<uint64_t>(value);
  if (bits == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
}

double decode_float(uint64_t pattern, uint32_t bits) {
  if (bits == 64) return std::bit_cast<double>(pattern);
  if (bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(pattern));
  return std::bit_cast<_Float16>(static_cast<uint16_t>(pattern));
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
    case Kind::Float: return std::format("{:.{}g}", decode_float(pattern, scalar.bits), scalar.bits == 64 ? 17 : 9);
    case Kind::Signed: return std::to_string(static_cast<int64_t>(pattern << unused) >> unused);
    case Kind::Address: return std::format("{:#x}", pattern);
    default: return std::to_string(pattern);
  }
}

}  // namespace hone::check
