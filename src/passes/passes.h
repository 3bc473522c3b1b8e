// Every pass. Each is one function that says whether it changed anything, in a file named after it.
//
// The larger passes have parts in files of their own:
//   simplify   forward, copies, reshape, unroll, invariance
//   promote    variable_parts
//   loops      peel
// `descriptions` and `remarks` serve all, and `hlsl` is the pipeline's for legalizing.
#pragma once

#include "passes/context.h"

namespace hone {

template <bool (*pass)(Context&, Function*)>
bool on_each_function(Context& context) {
  bool changed = false;
  for (Function* function : context.module.functions) changed |= pass(context, function);
  return changed;
}

bool inline_calls(Context& context);
bool promote_variables(Context& context);
// The same for a function's own variables, and for hone's temporaries alone.
bool promote_locals(Context& context, Function* function);
bool promote_temporaries(Context& context, Function* function);

struct Sweep {
  bool forwards_memory = false;
  bool unrolls = false;
  bool is_exact = false;  // even under fast math: a callee cannot tell whether it feeds an Invariant output
};
bool simplify(Context& context, Function* function, Sweep sweep);
// Sets Flag::invariant. Not a pass of its own: the sweep needs it under fast math, and to unroll.
void mark_invariant_values(Context& context, Function* function);

bool remove_dead_code(Context& context);
bool remove_dead_code(Context& context, Function* function);
// Removes the module's dead code, and gives each load of a vector a bit for each lane that something needs.
using LaneMasks = boost::unordered_flat_map<const Node*, uint32_t>;
LaneMasks needed_lanes(Context& context);
bool remove_dead_stores(Context& context, Function* function);
bool remove_unread_memory(Context& context);
bool simplify_branches(Context& context, Function* function);
bool optimize_loops(Context& context, Function* function);
bool sink_values(Context& context, Function* function);
bool merge_barriers(Context& context);
bool infer_access(Context& context);
bool lower_exits(Context& context, Function* function);
// The last steps of legalizing.
void widen_narrow_phis(Module& module, Function* function);
void settle_descriptions(Context& context, Function* function);
bool strip_debug(Context& context);
bool strip_non_semantic(Context& context);
bool strip_unused(Context& context);

}  // namespace hone
