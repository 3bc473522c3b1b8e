// Orders the stages, and repeats the steps between neighbours until none finds more.
//
// A sweep runs from the last pair to the first, so an output that goes takes with it the inputs behind it,
// and so on up the pipeline. Constants travel the other way, one stage for each sweep.
#include "link/link.h"

#include "ir/error.h"
#include "link/distances.h"

namespace hone::linker {
namespace {

using enum ExecutionModel;

constexpr uint32_t max_sweeps = 6;

enum class Rank : uint8_t { task, mesh, vertex, control, evaluation, geometry, fragment };

Rank rank_of(const Stage& stage) {
  const std::vector<Node*>& entry_points = stage.module().entry_points;
  if (entry_points.size() != 1)
    reject("{}: it has {} entry points, and a stage to link must have one", stage.name, entry_points.size());
  switch (model_of(entry_points[0])) {
    case TaskEXT:
    case TaskNV: return Rank::task;
    case MeshEXT:
    case MeshNV: return Rank::mesh;
    case Vertex: return Rank::vertex;
    case TessellationControl: return Rank::control;
    case TessellationEvaluation: return Rank::evaluation;
    case Geometry: return Rank::geometry;
    case Fragment: return Rank::fragment;
    default: reject("{}: it is not a stage of a graphics pipeline", stage.name);
  }
}

bool can_follow(Rank before, Rank after) {
  switch (after) {
    case Rank::mesh: return before == Rank::task;
    case Rank::control: return before == Rank::vertex;
    case Rank::evaluation: return before == Rank::control;
    case Rank::geometry: return before == Rank::vertex || before == Rank::evaluation;
    case Rank::fragment: return before != Rank::task && before != Rank::control && before != Rank::fragment;
    default: return false;
  }
}

void order_stages(std::vector<Stage>& stages) {
  static constexpr std::array names = {
      "task", "mesh", "vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment"};
  const auto name_of = [](const Stage& stage) { return names[static_cast<size_t>(rank_of(stage))]; };
  std::ranges::stable_sort(stages, {}, rank_of);
  for (size_t i = 1; i < stages.size(); ++i) {
    if (can_follow(rank_of(stages[i - 1]), rank_of(stages[i]))) continue;
    reject("{}: a {} stage cannot follow the {} stage of {}", stages[i].name, name_of(stages[i]),
           name_of(stages[i - 1]), stages[i - 1].name);
  }
  if (const Stage& first = stages.front(); rank_of(first) > Rank::vertex)
    reject("{}: a pipeline cannot start with a {} stage", first.name, name_of(first));
  if (const Stage& last = stages.back(); rank_of(last) == Rank::task || rank_of(last) == Rank::control)
    reject("{}: a pipeline cannot end with a {} stage", last.name, name_of(last));
}

// The analyses name variables, which the steps replace.
void forget(const Stage& stage) {
  stage.context->places.forget();
  stage.context->effects.forget();
}

void optimize(const Stage& stage) {
  forget(stage);
  stage.optimize();
}

void trim(std::span<const Stage> stages) {
  std::vector<bool> is_stale(stages.size() + 1, true);  // by consumer
  for (uint32_t sweep = 0; sweep < max_sweeps; ++sweep) {
    for (size_t i = stages.size(); i-- > 1;) {
      if (!is_stale[i]) continue;
      is_stale[i] = false;
      const Changes varyings = trim_varyings(*stages[i - 1].context, *stages[i].context);
      const Changes distances = trim_distances(stages[i - 1].module(), stages[i].module());
      const auto refresh = [&](size_t stage) {
        optimize(stages[stage]);
        is_stale[stage] = is_stale[stage + 1] = true;
      };
      if (varyings.consumer) refresh(i);
      if (varyings.producer || distances.producer) refresh(i - 1);
      forget(stages[i - 1]), forget(stages[i]);
    }
  }
}

Traffic measure(std::span<const Stage> stages) {
  Traffic traffic;
  for (const Stage& producer : stages.first(stages.size() - 1)) {
    const Interface outputs = find_interface(producer.module(), StorageClass::Output);
    traffic.locations += locations_of(outputs).size();
    for (const Port& port : outputs.ports) {
      for (const Leaf& leaf : port.leaves) traffic.components += leaf.components();
    }
  }
  const bool has_fragments = rank_of(stages.back()) == Rank::fragment;
  Module& last = stages[stages.size() - (has_fragments ? 2 : 1)].module();
  traffic.clip_distances = find_distances(last, StorageClass::Output, BuiltIn::ClipDistance).planes;
  traffic.cull_distances = find_distances(last, StorageClass::Output, BuiltIn::CullDistance).planes;
  return traffic;
}

// Returns what the last pair's varying holds.
Traffic emulate(std::span<const Stage> stages, const Emulation& emulation) {
  if (rank_of(stages.back()) != Rank::fragment)
    reject("{}: emulated distances need a fragment stage after this one, to test them", stages.back().name);
  Traffic traffic;
  for (size_t i = 1; i < stages.size(); ++i) traffic = emulate_distances(stages[i - 1], stages[i], emulation);
  for (const Stage& stage : stages) optimize(stage);
  return traffic;
}

}  // namespace

Report link_stages(std::vector<Stage> all_stages, const Emulation& emulation) {
  order_stages(all_stages);
  // A task stage has only its payload to pass on.
  const std::span<const Stage> stages = std::span(all_stages).subspan(rank_of(all_stages[0]) == Rank::task ? 1 : 0);
  for (size_t i = 1; i < stages.size(); ++i) {
    require_fit(find_interface(stages[i - 1].module(), StorageClass::Output), stages[i - 1].name,
                find_interface(stages[i].module(), StorageClass::Input), stages[i].name);
  }
  const Traffic before = measure(stages);
  for (const Stage& stage : all_stages) stage.optimize();
  trim(stages);
  for (size_t i = 1; i < stages.size(); ++i) pack_varyings(stages[i - 1].module(), stages[i].module());
  const Traffic emulated = emulation.clips || emulation.culls ? emulate(stages, emulation) : Traffic{};
  for (const Stage& stage : stages) trim_distance_capabilities(stage.module());

  Traffic after = measure(stages);
  after.clip_distances += emulated.clip_distances;
  after.cull_distances += emulated.cull_distances;
  after.distance_locations = emulated.distance_locations;
  return {before, after};
}

}  // namespace hone::linker
