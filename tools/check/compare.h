// Finds the values in which two runs differ, and strikes off those that the original does not determine.
#pragma once

#include "plan.h"

namespace hone::check {

struct Mismatch {
  const Region* region;
  const Scalar* scalar;
  uint64_t expected;
  uint64_t found;
};

// The number of 32-bit words that the run changed, and whether there are any.
size_t output_size(const Plan& plan, const Bytes& start, const Bytes& end);
bool has_output(const Plan& plan, const Bytes& start, const Bytes& end);

// NaNs equal each other, and so do zeros and denormals: a driver may change them at will.
bool differ(const Scalar& scalar, const Bytes& a, const Bytes& b);
std::vector<Mismatch> find_mismatches(const Plan& plan, const Bytes& expected, const Bytes& found);
// Whether the two values are floats that only their last places tell apart.
bool is_slight(const Mismatch& mismatch);

enum class Spread : uint8_t {
  Proportional,  // the variant's distance from the original is a measure of the freedom
  Unbounded,     // a value that moves at all could be anything
};

// Drops the mismatches that are no larger than what `variant`, another lawful result of the original, shows to be free.
void excuse(std::vector<Mismatch>& mismatches, const Bytes& variant, Spread spread);

// The variants only sample what a chaotic shader can do, so among its many mismatches they miss a few. Whether
// `left` are such: a small share of `all`, and none larger than one of the excused in the same region.
bool are_stragglers(std::span<const Mismatch> left, std::span<const Mismatch> all);

// Such as "results.data[3] is 7, was 5".
std::string describe(const Mismatch& mismatch);

}  // namespace hone::check
