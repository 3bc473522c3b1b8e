// Which instructions may run on a path that did not run them.
#pragma once

#include "analysis/effects.h"

namespace hone {

// Whether the instruction is defined for any operands and has no effect. A load must be provably in range
// of memory that is always there: being free to reorder is not being free to speculate.
bool is_speculatable(Effects& effects, const Node* node);

// Whether Vulkan may require one of a chain's indices to be the same in all the invocations that run it: one
// into push constants, or among descriptors. More invocations must not come to run such a chain.
bool needs_uniform_index(const Node* chain);

// Whether the instruction rounds floats on the way to an Invariant output. A copy with constant operands would fold,
// and the host may round unlike the device does in another shader, whose loop is too large to copy.
bool rounds_invariant_value(const Node* node);

// A rough count of the machine instructions, for each lane, that speculating it wastes.
uint32_t speculation_cost(const Node* node);

// Whether a value may come of an instruction that is undefined for its operands, such as a shift by too much. A
// Select that does not choose it is sound. LogicalAnd and LogicalOr pass it on, to a branch that is then undefined.
bool may_be_poison(const Node* value);

}  // namespace hone
