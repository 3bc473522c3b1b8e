// Runs an optimizer in a child process, so that a crash or a hang is a finding and not the end.
#pragma once

#include <functional>

#include "toolchain.h"

namespace hone::random {

// What `work` returns. Throws Rejected if it throws, crashes or runs out of time.
Words isolate(const std::function<Words()>& work);

}  // namespace hone::random
