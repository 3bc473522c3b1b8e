// Tells the seeds that a program finishes soon from those that it would spend hours on.
//
// A made-up size or a zero step can make a loop endless, and the only way to stop a device is to kill
// the process and compile again. A metered copy of the program gives up by itself, and says so.
#pragma once

#include "plan.h"

namespace hone::check {

// The buffer at `allowance` holds the number of loop iterations that each invocation may start. One that
// goes past it leaves its loops and sets it to 0, which also stops the others.
Words meter_loops(const Module& module, Slot allowance);

}  // namespace hone::check
