// Makes a valid module of what HLSL front ends emit.
//
// HLSL lets resources be locals, members, parameters and results, and SPIR-V does not. With every call
// inlined, the usual passes lead each use back to its binding. What is here forgives the front ends'
// type errors, repairs them once calls are gone, and finds what is still illegal.
#pragma once

#include <string>

#include "passes/context.h"

namespace hone {

// For the reader: whether a node that fails its type check may stay, as it is or as this has changed it.
bool forgive_hlsl(Module& module, Node* node);

// Gives pointers the storage class of what they point into, which inlining has just revealed.
void repair_storage_classes(Module& module, Function* function);

// Makes interpolation functions name their input, where they were given its value.
bool repair_interpolants(Context& context, Function* function);

// Indexes an array of bindings in place of a local that is only ever a copy of it.
bool bypass_resource_copies(Context& context, Function* function);

// The first thing that is still illegal, or "". Loops that must go for it to go get an Unroll hint.
std::string find_illegal(Context& context);

// Fails if a call is left.
void require_no_calls(const Module& module);

}  // namespace hone
