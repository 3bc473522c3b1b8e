// Replaces stage variables with others. It emits plain code, and leaves the tidying to the passes.
#pragma once

#include <functional>

#include "ir/builder.h"
#include "link/interface.h"

namespace hone::linker {

// Where the parts of a variable go. An access to anything larger than a part is taken apart first.
struct Redirection {
  std::function<bool(const Path&, const Type*)> is_part;
  std::function<Node*(const Builder&, const Path&, Type*)> load;
  std::function<void(const Builder&, const Path&, Node*)> store;
};

// Rewrites each use of a port that does not escape, and takes its variable out of the module.
void redirect(Module& module, const Port& port, const Redirection& redirection);

// The same for a port that nothing loads: its stores just go.
void remove_port(Module& module, const Port& port);

// A global variable of the entry point, in an array if there are `vertices`.
Node* add_variable(Module& module, StorageClass storage, Type* type, Node* vertices = nullptr);

// One that is named, placed and qualified like a leaf.
Node* add_varying(Module& module, StorageClass storage, const Leaf& leaf, Node* vertices);

void set_location(Module& module, Node* variable, uint32_t location, uint32_t component);

// Null indices are skipped, so that one call serves with and without a vertex.
Node* pointer_to(const Builder& builder, Node* variable, Operands indices);

}  // namespace hone::linker
