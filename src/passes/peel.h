#pragma once

#include "passes/context.h"

namespace hone {

// Rotates what a loop's header decides from its parameters to the two edges that bring them: an If that
// tells the first iteration from the others, and arithmetic that is a parameter's only use.
bool peel_loop(Context& context, Label* loop);

}  // namespace hone
