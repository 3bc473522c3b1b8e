// The IR as text, for `--print-ir` and for messages.
#pragma once

#include <string>

#include "ir/module.h"

namespace hone {

// As much of a name as is shown, since it is repeated at each use.
std::string_view shortened(std::string_view name);

// The module's variables and functions as text for people. Nothing reads it back.
std::string print(const Module& module);

// A type as that text spells it: `f32x4`, `u32[8]`, a struct's name.
std::string print(const Module& module, const Type* type);

}  // namespace hone
