// Optimizing across the stages of a graphics pipeline: the whole, and its steps, one a file.
#pragma once

#include <functional>

#include "passes/context.h"

namespace hone::linker {

struct Stage {
  std::string name;  // for messages
  Context* context;
  std::function<void()> optimize;

  Module& module() const { return context->module; }
};

struct Emulation {
  bool clips = false;
  bool culls = false;
  uint32_t max_locations = 0;
};

// What passes between the stages, summed over each pair of neighbours.
struct Traffic {
  uint64_t locations = 0;
  uint64_t components = 0;
  // These are of the last pair alone.
  uint64_t clip_distances = 0;
  uint64_t cull_distances = 0;
  uint64_t distance_locations = 0;  // of the varying that stands in for them
};

struct Report {
  Traffic before, after;
};

// Optimizes each stage and across them. They come in any order, and have had no pass yet.
Report link_stages(std::vector<Stage> all_stages, const Emulation& emulation);

// The sides whose code a step has given the passes more to do in.
struct Changes {
  bool producer = false;
  bool consumer = false;
};

// Drops the components that the consumer does not read, knows as constants, or gets twice.
Changes trim_varyings(Context& producer, Context& consumer);

// Moves the varyings into fewer locations. No code changes.
void pack_varyings(Module& producer, Module& consumer);

// Drops the clip and cull distances that neither the consumer nor the rasterizer needs.
Changes trim_distances(Module& producer, Module& consumer);

// Moves the distances into an ordinary varying, which a fragment stage then tests.
Traffic emulate_distances(const Stage& producer, const Stage& consumer, const Emulation& emulation);

// Makes a fragment stage drop the fragments for which `condition`, a value that `position` follows at the
// start of the entry point, is true.
void discard_if(Context& context, Node* position, Node* condition);

}  // namespace hone::linker
