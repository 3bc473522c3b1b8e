// Bakes in the chosen specialization constants, and folds what then needs no open one.
//
// This runs while the module is read, on each specialization constant before anything names it. So
// array types, composites, workgroup sizes and matrix types are built from plain constants in the first
// place, and are interned and checked like any others. A module without such constants pays nothing.
#pragma once

#include <hone/hone.h>

#include "rules/rewriter.h"

namespace hone {

class Specializer {
 public:
  // `words` are what the reader is about to read, and are searched for the constants given by name.
  Specializer(Module& module, std::span<const uint32_t> words, const hone_options& options);

  // What stands for a specialization constant or expression that has just been read: itself if it stays open.
  Node* settle(Node* node);
  // After reading: fails if a chosen constant is missing, or the workgroup has become empty.
  void finish() const;

 private:
  struct Choice {
    uint32_t id;
    const hone_constant* constant;
    bool is_found = false;
  };

  Node* settle_scalar(Node* node);
  Node* settle_composite(Node* node);
  Node* fold(const Node* expression);

  Module& module_;
  bool freezes_;
  std::vector<Choice> choices_;  // by id, and in the caller's order for the same id
  std::optional<Rewriter> rewriter_;
};

// The bits that a scalar of this type takes from the caller's value. Fails if it does not fit.
uint64_t constant_bits(const hone_constant& constant, Type* type);

// How messages refer to it.
std::string describe(const hone_constant& constant);

}  // namespace hone
