// Makes variants of a module that use the freedoms a driver or an optimizer has.
//
// Where such a variant gives another value than the original, the original does not determine that
// value, and no optimizer can be blamed for changing it.
#pragma once

#include "interface.h"

namespace hone::check {

// Each `choice` uses the freedom in another way; an even one and the next go opposite ways.

// Inexact float operations get slightly other operands and results.
Words perturb_rounding(const Stage& stage, uint32_t choice);
// Undefined values and indices out of bounds become something definite.
Words perturb_undefined(const Stage& stage, uint32_t choice);
// The invocations of a workgroup swap places. There is one choice.
Words perturb_order(const Stage& stage, uint32_t choice);

}  // namespace hone::check
