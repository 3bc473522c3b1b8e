#pragma once

#include "ir/module.h"

namespace hone {

// Fills an empty module from the result of `module_words`, which must outlive it. Functions and blocks
// that cannot be reached are left out. A value that outlives its construct is left in a temporary.
void read_module(Module& module, std::span<const uint32_t> words);

}  // namespace hone
