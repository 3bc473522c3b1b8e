// The forward sweep's edits of control flow. Each takes constant time, or time in the number of cases.
#pragma once

#include "ir/module.h"

namespace hone {

// Drops the dead arm of an If, turns a negated one round, or, where one arm leaves, moves the other's code
// to after the End, where what it computes stays visible. `outer` is the arm that the If is in. While
// a construct is open, the mark of its End is its depth.
bool reshape_if(Module& module, Label* head, Label* outer);

// Turns a Switch that can go only one way into a Scope.
bool reshape_switch(Label* head);

// Puts an arm that does not reach its End in the place of its construct and of all that follows in `outer`.
void keep_only(Label* arm, Label* outer);

// Drops what follows an End that nothing reaches.
bool end_with_unreachable(Module& module, Label* end, Label* outer);

}  // namespace hone
