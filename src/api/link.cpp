#include "api/link.h"

#include <deque>

#include "ir/error.h"
#include "link/link.h"

namespace hone {
namespace {

// An error in the work on one stage says which.
template <class Work>
void on_stage(const std::string& name, Work work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.fault == Fault::invalid_options) throw;
    fail(error.fault, "{}: {}", name, error.what());
  }
}

std::vector<hone_count> counts_of(const linker::Report& report) {
  const auto& [before, after] = report;
  return {{"locations", before.locations, after.locations},
          {"components", before.components, after.components},
          {"clip distances", before.clip_distances, after.clip_distances},
          {"cull distances", before.cull_distances, after.cull_distances},
          {"distance locations", before.distance_locations, after.distance_locations}};
}

}  // namespace

std::unique_ptr<OwnedLinkResult> link_modules(std::span<const hone_stage> inputs, const hone_options& options,
                                              const hone_link_options& link_options) {
  if (inputs.empty()) fail(Fault::invalid_options, "there are no stages to link");
  if (const uint32_t unknown = link_options.emulate & ~uint32_t{HONE_EMULATE_CLIP | HONE_EMULATE_CULL})
    fail(Fault::invalid_options, "emulation flags {:#x} are unknown", unknown);

  std::deque<Job> jobs;
  std::vector<linker::Stage> stages;
  for (const hone_stage& input : inputs) {
    if (input.bytes == nullptr && input.size != 0) fail(Fault::invalid_options, "a pointer is null");
    const std::string name = input.name != nullptr ? input.name : std::format("stage {}", stages.size());
    on_stage(name,
             [&] { jobs.emplace_back(std::span(static_cast<const std::byte*>(input.bytes), input.size), options); });
    Job& job = jobs.back();
    job.rule_out_input();
    stages.push_back({name, &job.context(), [&job, name] { on_stage(name, [&] { job.optimize(); }); }});
  }
  const linker::Report report = linker::link_stages(stages, {.clips = (link_options.emulate & HONE_EMULATE_CLIP) != 0,
                                                             .culls = (link_options.emulate & HONE_EMULATE_CULL) != 0,
                                                             .max_locations = link_options.max_locations});

  auto result = std::make_unique<OwnedLinkResult>();
  for (size_t i = 0; i < jobs.size(); ++i) {
    on_stage(stages[i].name, [&] { result->owned_stages.push_back(jobs[i].finish()); });
    result->stage_storage.push_back(static_cast<const hone_result&>(*result->owned_stages.back()));
  }
  result->count_storage = counts_of(report);
  static_cast<hone_link_result&>(*result) = {result->stage_storage.data(), result->stage_storage.size(),
                                             result->count_storage.data(), result->count_storage.size()};
  return result;
}

}  // namespace hone
