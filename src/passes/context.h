// What the passes over one module share.
#pragma once

#include "analysis/effects.h"
#include "ir/edit.h"
#include "ir/limits.h"
#include "passes/remarks.h"

namespace hone {

struct Settings {
  bool for_size = false;
  bool inlines = true;
  bool strips_debug = false;
  bool strips_unused = false;
  bool fast_math = false;
  Aliasing aliasing = Aliasing::cautious;
  bool writes_access = false;
  bool verifies = false;
  bool makes_remarks = false;
  bool legalizes_hlsl = false;
  bool inlines_all = false;
  bool strips_non_semantic = false;
  bool keeps_bindings = false;
  bool keeps_interface = false;
};

struct Context {
  Context(Module& module, const Settings& settings)
      : module(module),
        settings(settings),
        places(module, settings.aliasing),
        effects(module, places),
        remarks(module, settings.makes_remarks),
        cloner(module),
        inlining_budget(limits::growth_budget(module.instructions_read)),
        unrolling_budget(inlining_budget) {
    module.description_budget = limits::growth_budget(module.node_count());
  }

  Module& module;
  const Settings settings;
  Places places;
  Effects effects;
  Remarks remarks;
  Cloner cloner;
  // In instructions that may still be added.
  uint64_t inlining_budget;
  uint64_t unrolling_budget;
  bool has_many_exits = false;  // from one Scope, each of which would carry every variable
  bool has_use_counts = false;  // dead code has been removed, which sets Flag::shared
  // Set by a pass whose changes are likely to give the others more to do.
  bool wants_another_round = false;
};

}  // namespace hone
