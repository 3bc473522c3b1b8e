// What a module's execution modes demand of float arithmetic.
#pragma once

#include <cstdint>

namespace hone {

// Each member is the bitwise or of the widths (16, 32, 64) for which some entry point has the mode.
// Entry points may disagree, so a set bit only says that the mode is possible.
struct FloatControls {
  uint8_t flush_denormals = 0;    // DenormFlushToZero
  uint8_t round_toward_zero = 0;  // RoundingModeRTZ
  uint8_t preserve_specials = 0;  // SignedZeroInfNanPreserve, or any FPFastMathDefault
};

}  // namespace hone
