#pragma once

#include <string>

#include "ir/module.h"

namespace hone {

// The module's variables and functions as text for people. Nothing reads it back.
std::string print(const Module& module);

// A type as that text spells it: `f32x4`, `u32[8]`, a struct's name.
std::string print(const Module& module, const Type* type);

struct SourceLine {
  std::string_view file;
  uint32_t line = 0;
};

// Where the module says that a node came from, in either notation.
SourceLine source_line(const Module& module, const Node* node);

}  // namespace hone
