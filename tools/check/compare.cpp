// Compares blocks of memory a scalar at a time.
#include "compare.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <format>

#include "numbers.h"

namespace hone::check {
namespace {

// A few variants sample the freedom rather than bound it, so allow a multiple of what they show.
constexpr double margin = 4;
// Any change to a module can make the driver fuse other operations. A variant must move a float by
// more than this many units in the last place to show that it could be anything.
constexpr double incidental_units = 64;

constexpr size_t mismatches_per_straggler = 32;

bool same_bytes(const Region& region, const Bytes& a, const Bytes& b) {
  return std::memcmp(&a[region.offset], &b[region.offset], region.size) == 0;
}

double smallest_normal(uint32_t bits) {
  if (bits == 16) return 0x1p-14;
  return bits == 32 ? 0x1p-126 : 0x1p-1022;
}

// 0 for values that count as equal; infinite for unequal ones that have no distance.
double distance(const Scalar& scalar, uint64_t a, uint64_t b) {
  if (a == b) return 0;
  // Converting to a normalized format may round either way.
  if (scalar.kind == Kind::Normalized) return std::max(a, b) - std::min(a, b) == 1 ? 0 : INFINITY;
  if (scalar.kind != Kind::Float) return INFINITY;
  const double x = decode_float(a, scalar.bits);
  const double y = decode_float(b, scalar.bits);
  if (std::isnan(x) || std::isnan(y)) return std::isnan(x) && std::isnan(y) ? 0 : INFINITY;
  const auto flushed = [&](double value) { return std::abs(value) < smallest_normal(scalar.bits); };
  if (x == y || (flushed(x) && y == 0) || (flushed(y) && x == 0)) return 0;
  return std::abs(x - y);
}

double incidental_distance(const Mismatch& mismatch) {
  const Scalar& scalar = *mismatch.scalar;
  return incidental_units * epsilon(scalar.bits) * std::abs(decode_float(mismatch.expected, scalar.bits));
}

}  // namespace

size_t output_size(const Plan& plan, const Bytes& start, const Bytes& end) {
  size_t count = 0;
  for (const Region& region : plan.regions) {
    if (same_bytes(region, start, end)) continue;
    for (uint32_t offset = region.offset; offset < region.offset + region.size; offset += 4)
      count += std::memcmp(&start[offset], &end[offset], 4) != 0 ? 1 : 0;
  }
  return count;
}

bool has_output(const Plan& plan, const Bytes& start, const Bytes& end) { return output_size(plan, start, end) != 0; }

bool differ(const Scalar& scalar, const Bytes& a, const Bytes& b) {
  return distance(scalar, load(a, scalar), load(b, scalar)) != 0;
}

std::vector<Mismatch> find_mismatches(const Plan& plan, const Bytes& expected, const Bytes& found) {
  std::vector<Mismatch> mismatches;
  for (const Region& region : plan.regions) {
    if (same_bytes(region, expected, found)) continue;
    for (const Scalar& scalar : region.scalars) {
      const Mismatch mismatch{&region, &scalar, load(expected, scalar), load(found, scalar)};
      const bool unwritten = region.role == Role::Captured && static_cast<uint32_t>(mismatch.expected) == blank_word;
      if (!unwritten && differ(scalar, expected, found)) mismatches.push_back(mismatch);
    }
  }
  return mismatches;
}

bool is_slight(const Mismatch& mismatch) {
  return mismatch.scalar->kind == Kind::Float &&
         distance(*mismatch.scalar, mismatch.expected, mismatch.found) < incidental_distance(mismatch);
}

void excuse(std::vector<Mismatch>& mismatches, const Bytes& variant, Spread spread) {
  std::erase_if(mismatches, [&](const Mismatch& mismatch) {
    const Scalar& scalar = *mismatch.scalar;
    const uint64_t other = load(variant, scalar);
    if (scalar.kind != Kind::Float) return other != mismatch.expected;
    const double moved = distance(scalar, mismatch.expected, other);
    if (spread == Spread::Unbounded && moved > incidental_distance(mismatch)) return true;
    return distance(scalar, mismatch.expected, mismatch.found) <= margin * moved;
  });
}

bool are_stragglers(std::span<const Mismatch> left, std::span<const Mismatch> all) {
  if (left.size() * mismatches_per_straggler > all.size()) return false;
  const auto size = [](const Mismatch& at) { return distance(*at.scalar, at.expected, at.found); };
  return std::ranges::all_of(left, [&](const Mismatch& straggler) {
    const auto as_large = [&](const Mismatch& at) {
      return at.region == straggler.region && size(at) >= size(straggler);
    };
    return std::ranges::count_if(all, as_large) > std::ranges::count_if(left, as_large);
  });
}

std::string describe(const Mismatch& mismatch) {
  const Region& region = *mismatch.region;
  return std::format("{}{} is {}, was {}", region.name, path_to(region.shape, mismatch.scalar->offset - region.offset),
                     to_text(*mismatch.scalar, mismatch.found), to_text(*mismatch.scalar, mismatch.expected));
}

}  // namespace hone::check
