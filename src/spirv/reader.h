#pragma once

#include <functional>

#include "ir/module.h"

namespace hone {

struct ReaderHooks {
  // What is to stand for a specialization constant or expression, before anything names it.
  std::function<Node*(Node*)> settle;
  // Whether a node that fails its type check may stay.
  bool (*forgive)(Module&, Node*) = nullptr;
};

// Fills an empty module from the result of `module_words`, which must outlive it. Functions and blocks
// that cannot be reached are left out. A value that outlives its construct is left in a temporary.
void read_module(Module& module, std::span<const uint32_t> words, const ReaderHooks& hooks = {});

}  // namespace hone
