#pragma once

#include "ir/module.h"

namespace hone {

// The words of a module that has been legalized. `size_hint` is a guess at their number.
std::vector<uint32_t> write_module(Module& module, size_t size_hint);

}  // namespace hone
