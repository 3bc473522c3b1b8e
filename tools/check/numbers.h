// The bits of scalars, and the numbers they stand for.
#pragma once

#include "plan.h"

namespace hone::check {

uint64_t encode_float(double value, uint32_t bits);
double decode_float(uint64_t pattern, uint32_t bits);
// The gap between 1 and the next float of that width.
double epsilon(uint32_t bits);

uint64_t load(const Bytes& memory, const Scalar& scalar);
void store(Bytes& memory, const Scalar& scalar, uint64_t pattern);
std::string to_text(const Scalar& scalar, uint64_t pattern);

}  // namespace hone::check
