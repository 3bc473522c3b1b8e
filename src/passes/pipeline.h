// The passes by name, and the order in which they run.
#pragma once

#include <chrono>
#include <string>

#include "passes/context.h"

namespace hone {

struct Pass {
  const char* name;
  const char* description;
  bool (*run)(Context&);
};

std::span<const Pass> all_passes();

// The passes of a comma-separated list.
std::vector<const Pass*> parse_passes(std::string_view list);

struct PassRun {
  const Pass* pass;
  std::chrono::nanoseconds time;
  bool changed;
};

class Pipeline {
 public:
  // If there is a `log`, each run of a pass is timed and added to it.
  Pipeline(Context& context, std::vector<PassRun>* log) : context_(context), log_(log) {}

  bool run(const Pass& pass);
  // The default order, as the settings vary it.
  void optimize();
  // Each of these fails if it cannot finish. The second needs the first.
  void inline_all();
  void legalize_hlsl();
  // What the writer needs, whichever passes have run.
  void legalize();

 private:
  bool run(std::string_view name);

  Context& context_;
  std::vector<PassRun>* log_;
};

}  // namespace hone
