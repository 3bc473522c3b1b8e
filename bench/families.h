// Shaders of any size, each family stretched in one direction in which optimizers turn quadratic.
#pragma once

#include <span>
#include <string>

#include "shader_text.h"

namespace hone::bench {

struct Family {
  const char* name;
  // Writes about `size` instructions, which leave their result in the variable `sum`.
  void (*write)(ShaderText& shader, const Id& sum, size_t size);
};

std::span<const Family> families();

// SPIR-V 1.3 assembly.
std::string generate(const Family& family, size_t size);

}  // namespace hone::bench
