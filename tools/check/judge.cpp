// Reads a pair of modules, runs each entry point over the seeds, and sums the runs up in a verdict.
#include "judge.h"

#include <sys/time.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <format>
#include <utility>

#include "../cli/failure.h"
#include "explorer.h"
#include "files.h"
#include "perturb.h"

namespace hone::check {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Seconds that a run of the input may take before its loops are metered.
constexpr double patience = 0.25;
constexpr double first_patience = 2;
// Likewise, how many times as long as the input the output may take.
constexpr double slowest_output = 8;
// No optimization multiplies a program's loop iterations by this much.
constexpr uint32_t endless_iterations = 16 * usual_iterations;

// With fewer seeds in a round, steering them and filling the output's variables would not repay the compilations.
constexpr uint32_t shortest_thorough_round = 12;
constexpr uint32_t first_filled_round = 2;

// Under some constants a large shader races on every run, so their seeds end once the races have taken this share of
// the timeout. The first few do not count, as they compile the variants.
constexpr double longest_racing = 0.125;
constexpr uint32_t free_races = 4;

// What is compiled for one set of specialization constants.
struct Round {
  Round(const Rig& rig, const Program& original, const Specialization& specialization,
        std::span<const uint32_t> notable, std::function<void()> heartbeat)
      : rig(rig),
        original(original),
        reference(rig, original, specialization, std::move(heartbeat)),
        explorer(reference, rig.plan(), notable) {}

  const Rig& rig;
  const Program& original;
  Reference reference;
  Explorer explorer;
  const Program* form = nullptr;     // the output, or a copy with its variables filled
  std::optional<Pipeline> pipeline;  // of that
  std::optional<Meter> output_meter;
  uint32_t races = 0;
  double race_seconds = 0;  // of processor time, to find all but the first few
};

const Words& words_of(const Stage& stage) { return stage.module.words(); }

struct Outcome {
  Verdict verdict;
  std::string detail;
};

void set_alarm(double seconds) {
  const auto microseconds = static_cast<long>(std::ceil(seconds * 1e6));
  const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

// The first of the worst outcomes stands.
void note(Progress& progress, const Outcome& outcome) {
  if (progress.verdict != Verdict::Same && outcome.verdict <= progress.verdict) return;
  progress.verdict = outcome.verdict;
  progress.detail.assign(outcome.detail);
}

void doubt(Progress& progress, std::string_view reason) {
  ++progress.doubtful;
  progress.doubt.assign(reason);
}

Words optimize_words(const Job& job, const Words& words, const OptimizeOptions& options,
                     std::string* passes = nullptr) {
  const OptimizeResult result = optimize(std::span(words), options);
  if (!result) throw cli::file_failure(job.input, result.error());
  if (passes != nullptr) *passes = result.passes();
  return {std::from_range, result.words()};
}

// The stage of `module` that stands for `original`.
Program counterpart(const Module& module, const Stage& original) {
  for (const Instruction* entry_point : entry_points(module)) {
    if (entry_point->operands[0] != word(original.interface.model) ||
        entry_point_name(*entry_point) != original.interface.name)
      continue;
    Program program{{module, reflect(module, *entry_point)}};
    require_fit(original, program[0]);
    return program;
  }
  throw InterfaceChanged(std::format("the entry point {} is gone", original.interface.name));
}

Stage read_stage(const std::string& path) {
  const Module module(without_unroll_hints(read_valid_words(path)));
  const auto entries = entry_points(module);
  if (entries.size() != 1) throw cli::file_failure(path, "a stage of a pipeline must have one entry point");
  return {module, reflect(module, *entries[0])};
}

// Vulkan's bits are in the order in which the stages run, but for the fragment stage's.
uint32_t rank_of(const Stage& stage) {
  return stage.interface.model == spv::ExecutionModel::Fragment ? UINT32_MAX : word(stage_bit(stage.interface.model));
}

void require_whole_pipeline(const Job& job, const Program& program) {
  constexpr VkShaderStageFlags tessellation =
      VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
  VkShaderStageFlags stages = 0;
  for (const Stage& stage : program) stages |= stage_bit(stage.interface.model);
  VkShaderStageFlags optional = VK_SHADER_STAGE_GEOMETRY_BIT;
  if ((stages & tessellation) == tessellation) optional |= tessellation;
  if ((stages & VK_SHADER_STAGE_MESH_BIT_EXT) != 0) optional = VK_SHADER_STAGE_TASK_BIT_EXT;
  const VkShaderStageFlags first = stages & ~optional & ~VK_SHADER_STAGE_FRAGMENT_BIT;
  if (std::popcount(stages) != std::ssize(program) || (stages & VK_SHADER_STAGE_FRAGMENT_BIT) == 0 ||
      (first != VK_SHADER_STAGE_VERTEX_BIT && first != VK_SHADER_STAGE_MESH_BIT_EXT)) {
    throw cli::file_failure(job.input, "these are not the stages of one graphics pipeline with a fragment stage");
  }
}

Outcome sum_up(const Progress& progress) {
  if (progress.agreed == 0) {
    return {Verdict::CannotTell, std::string(progress.doubtful != 0 ? progress.doubt.view() : "no observable output")};
  }
  std::string detail = std::format("{} run{}", progress.agreed, progress.agreed == 1 ? "" : "s");
  if (progress.rounded != 0) detail += std::format(", {} of them up to rounding", progress.rounded);
  if (progress.doubtful != 0) detail += std::format("; {} set aside: {}", progress.doubtful, progress.doubt.view());
  return {Verdict::Same, detail};
}

class Judge {
 public:
  Judge(const Job& job, const Settings& settings, std::optional<Device>& device, Progress& progress)
      : job_(job), settings_(settings), device_(device), progress_(progress) {}

  void run() {
    begin(Step::Reading);
    if (!job_.stages.empty()) return check_pipeline();
    input_words_ = read_valid_words(job_.input);
    Words after;
    if (job_.output) {
      after = read_words(*job_.output);
    } else {
      begin(Step::Optimizing);
      OptimizeOptions options = settings_.optimizer;
      options.flags |= HONE_STATISTICS;
      after = optimize_words(job_, input_words_, options, &passes_);
    }
    begin(Step::Preparing);
    if (const auto error = validation_error(after)) {
      note(progress_, {Verdict::Different, "the output is invalid: " + *error});
      return blame([](const Words&) { return false; });
    }
    const Module input(without_unroll_hints(input_words_));
    const Module output(without_unroll_hints(std::move(after)));
    const auto entries = entry_points(input);
    for (; progress_.entry_point < entries.size() && progress_.verdict != Verdict::Different; ++progress_.entry_point) {
      try {
        check_entry_point(input, *entries[progress_.entry_point], output);
      } catch (const Unsupported& unsupported) {
        note(progress_, {Verdict::CannotTell, unsupported.what()});
      }
      progress_.seed = progress_.agreed = progress_.rounded = progress_.doubtful = 0;
    }
  }

 private:
  void begin(Step step, double seconds = INFINITY) {
    progress_.step = step;
    set_alarm(std::min(seconds, settings_.timeout));
  }

  void require_capabilities(const Module& module) {
    if (!device_) device_.emplace(settings_.device);
    device_->require_capabilities(module);
  }

  void check_pipeline() {
    Program original, linked;
    for (const std::string& path : job_.stages) {
      original.push_back(read_stage(path));
      Words words = read_words(job_.output.value_or("") / std::filesystem::path(path).filename());
      if (const auto error = validation_error(words))
        return note(progress_, {Verdict::Different, std::format("the output for {} is invalid: {}", path, *error)});
      linked.push_back(counterpart(Module(without_unroll_hints(std::move(words))), original.back())[0]);
    }
    begin(Step::Preparing);
    require_whole_pipeline(job_, original);
    for (Program* program : {&original, &linked}) {
      std::ranges::sort(*program, {}, rank_of);
      for (const Stage& stage : *program) require_capabilities(stage.module);
    }
    compare_programs(original, linked);
  }

  void check_entry_point(const Module& input, const Instruction& entry_point, const Module& output) {
    using enum spv::ExecutionModel;
    begin(Step::Preparing);
    const spv::ExecutionModel model{entry_point.operands[0]};
    if (model != GLCompute && model != Vertex && model != Fragment) {
      throw Unsupported(std::format("the {} stage is not supported", spv::ExecutionModelToString(model)));
    }
    require_capabilities(input);
    require_capabilities(output);
    // A stray address can overwrite the driver's own memory.
    progress_.spoils_worker |= input.declares(spv::Capability::PhysicalStorageBufferAddresses);
    const Program original{{input, reflect(input, entry_point)}};
    compare_programs(original, counterpart(output, original[0]));
  }

  // The driver gives the input the values that the options have baked into the output.
  Specialization baked_values(const Program& original, const Program& candidate) const {
    OptimizeOptions options{.passes = "", .constants = settings_.optimizer.constants};
    if (options.constants.empty() && (settings_.optimizer.flags & HONE_FREEZE_CONSTANTS) == 0) return {};
    for (hone_constant& constant : options.constants) constant.flags |= HONE_CONSTANT_DEFAULT;
    const Module with_defaults(optimize_words(job_, original[0].module.words(), options));
    Specialization values = default_specialization(counterpart(with_defaults, original[0]));
    for (const auto& [id, _] : default_specialization(candidate)) values.erase(id);
    return values;
  }

  void compare_programs(const Program& original, const Program& candidate) {
    const Plan plan = make_plan(original, settings_.aliasing, settings_.topology);
    const Rig rig(*device_, plan);
    const std::vector<uint32_t> notable = notable_integers(original);
    const uint32_t round_length = (settings_.seeds + specialization_rounds - 1) / specialization_rounds;
    const bool is_thorough = round_length >= shortest_thorough_round;
    const bool steers = is_thorough && is_steerable(plan, original);
    const Specialization baked = baked_values(original, candidate);
    const Program filled = is_thorough ? transform(candidate, fill_variables) : candidate;
    const bool has_unset = !std::ranges::equal(filled, candidate, {}, words_of, words_of);
    // An endless loop on a GPU freezes the user's display, so there both modules are metered from the first seed.
    progress_.meters_output |= !device_->is_software();
    progress_.is_metered |= steers || progress_.meters_output;
    std::optional<Round> round;
    // Slow shaders get fewer seeds.
    for (running_ = {}; progress_.seed < settings_.seeds && running_.count() < settings_.timeout; ++progress_.seed) {
      const uint32_t number = progress_.seed / round_length;
      progress_.round_end = (number + 1) * round_length;
      Specialization specialization = baked;
      specialization.merge(make_specialization(original, number, device_->subgroup_size()));
      if (!round || round->reference.specialization() != specialization) {
        begin(Step::CompilingInput);
        round.emplace(rig, original, specialization, notable, [&] { set_alarm(settings_.timeout); });
      }
      if (round->race_seconds > longest_racing * settings_.timeout) continue;
      const Program* form = has_unset && number >= first_filled_round ? &filled : &candidate;
      if (std::exchange(round->form, form) != form) round->pipeline.reset();
      std::optional<Inputs> inputs = make_inputs(plan, notable, device_->address(), progress_.seed);
      begin(Step::RunningInput);
      if (steers && progress_.seed % round_length >= round_length / 2) {
        inputs = round->explorer.steer(std::move(*inputs), progress_.seed);
      } else if (progress_.is_metered) {
        inputs = round->explorer.accept(std::move(*inputs));
      }
      if (!inputs) {
        doubt(progress_, "a timeout: the input's loops run too long");
      } else if ((progress_.meters_output && !output_finishes(*round, *inputs, candidate)) ||
                 !outputs_agree(*round, *inputs, candidate)) {
        return;
      }
    }
    note(progress_, sum_up(progress_));
  }

  // These two give the verdict where they return false.

  bool output_finishes(Round& round, const Inputs& inputs, const Program& candidate) {
    const Specialization& specialization = round.reference.specialization();
    begin(Step::RunningOutput);
    if (!round.output_meter) round.output_meter.emplace(round.rig, candidate, specialization);
    if (round.output_meter->survey(inputs, endless_iterations)) return true;
    begin(Step::Excusing);
    if (!round.reference.always_finishes_soon(inputs)) {
      note(progress_, {Verdict::CannotTell, "a timeout: the output's loops run too long, as the input's may"});
      return false;
    }
    const std::string difference =
        std::format("the output's loops run for over {} iterations, the input's for at most {}", endless_iterations,
                    usual_iterations);
    report(round, difference, [&](const Program& partial) {
      return !Meter(round.rig, partial, specialization).survey(inputs, endless_iterations);
    });
    return false;
  }

  bool outputs_agree(Round& round, const Inputs& inputs, const Program& candidate) {
    Reference& reference = round.reference;
    // A driver may put off compiling until the first run.
    if (progress_.is_metered) {
      begin(Step::RunningInput);
    } else {
      begin(Step::TryingInput, round.pipeline ? patience : first_patience);
    }
    const Clock::time_point start = Clock::now();
    const Bytes expected = reference.run(inputs);
    const Seconds elapsed = Clock::now() - start;
    running_ += elapsed;
    begin(Step::CompilingOutput);
    if (!round.pipeline) round.pipeline.emplace(round.rig, *round.form, reference.specialization());
    if (progress_.meters_output) {
      begin(Step::RunningOutput);
    } else {
      begin(Step::TryingOutput, first_patience + slowest_output * elapsed.count());
    }
    const Bytes found = round.pipeline->run(inputs);
    begin(Step::Excusing);
    const std::clock_t excusing = std::clock();
    const Comparison comparison = reference.compare(inputs, expected, candidate, found);
    if (comparison.finding == Finding::Race && ++round.races > free_races)
      round.race_seconds += static_cast<double>(std::clock() - excusing) / CLOCKS_PER_SEC;
    if (comparison.finding != Finding::Different) {
      count(comparison.finding, has_output(round.rig.plan(), inputs.memory, expected));
      return true;
    }
    report(round, comparison.first_difference, [&](const Program& partial) {
      const Program form = round.form == &candidate ? partial : transform(partial, fill_variables);
      const Bytes result = Pipeline(round.rig, form, reference.specialization()).run(inputs);
      return reference.compare(inputs, expected, partial, result).finding == Finding::Different;
    });
    return false;
  }

  void report(const Round& round, std::string_view difference, const std::function<bool(const Program&)>& differs) {
    note(progress_, {Verdict::Different, std::format("{} (seed {})", difference, progress_.seed)});
    blame([&](const Words& words) {
      return differs(counterpart(Module(without_unroll_hints(words)), round.original[0]));
    });
  }

  void count(Finding finding, bool has_output) {
    if (finding == Finding::Race) return doubt(progress_, "a race: the result depends on the order of invocations");
    if (finding == Finding::Undefined) return doubt(progress_, "the result depends on undefined values");
    if (!has_output) return;
    ++progress_.agreed;
    if (finding == Finding::Rounding) ++progress_.rounded;
  }

  // Bisects hone's list of passes for the shortest prefix whose output is invalid or `differs`.
  void blame(const std::function<bool(const Words&)>& differs) {
    if (job_.output) return;
    std::vector<size_t> ends{0};  // of each prefix, in the list's text
    for (size_t at = 1; at <= passes_.size(); ++at) {
      if (at == passes_.size() || passes_[at] == ',') ends.push_back(at);
    }
    const auto culprit = std::partition_point(ends.begin(), ends.end() - 1, [&](size_t end) {
      begin(Step::Blaming);
      OptimizeOptions options = settings_.optimizer;
      options.passes = passes_.substr(0, end);
      const Words words = optimize_words(job_, input_words_, options);
      return !validation_error(words) && !differs(words);
    });
    const std::string prefix = passes_.substr(0, *culprit);
    const std::string name = prefix.empty() ? "reading and writing" : prefix.substr(prefix.rfind(',') + 1);
    progress_.detail.assign(std::format("{}; introduced by {} (--passes={})", progress_.detail.view(), name, prefix));
  }

  const Job& job_;
  const Settings& settings_;
  std::optional<Device>& device_;
  Progress& progress_;
  Seconds running_{};  // that the input has taken, over the seeds
  Words input_words_;
  std::string passes_;
};

}  // namespace

void judge(const Job& job, const Settings& settings, std::optional<Device>& device, Progress& progress) {
  try {
    Judge(job, settings, device, progress).run();
  } catch (const cli::Failure& failure) {
    if (progress.step != Step::Blaming) note(progress, {Verdict::BadInput, failure.message});
  } catch (const NoDevice& failure) {
    note(progress, {Verdict::NoDevice, failure.what()});
  } catch (const InterfaceChanged& change) {
    note(progress, {Verdict::Different, change.what()});
  } catch (const Unsupported& unsupported) {
    note(progress, {Verdict::CannotTell, unsupported.what()});
  } catch (const DriverFailure& failure) {
    progress.spoils_worker = true;
    return recover(progress, failure.what());
  }
  progress.step = Step::Done;
  set_alarm(0);
}

void recover(Progress& progress, std::string_view cause) {
  const auto driver = [&](std::string_view action) { return std::format("the driver {} while {}", cause, action); };
  const auto finish = [&](Verdict verdict, std::string detail) {
    note(progress, {verdict, std::move(detail)});
    progress.step = Step::Done;
  };
  switch (progress.step) {
    case Step::Reading: return finish(Verdict::CannotTell, std::format("the validator {}", cause));
    case Step::Optimizing: return finish(Verdict::Different, std::format("the optimizer {}", cause));
    case Step::Preparing: return finish(Verdict::CannotTell, std::format("the check {} while setting up", cause));
    case Step::CompilingInput:
      doubt(progress, driver("compiling the input"));
      progress.seed = progress.round_end;
      return;
    case Step::TryingInput:
    case Step::RunningInput: doubt(progress, driver("running the input")); break;
    case Step::Excusing: doubt(progress, driver("running a variant of the input, to explain a difference")); break;
    // The input came through this seed, so other seeds that agree would not clear the output.
    case Step::CompilingOutput: return finish(Verdict::CannotTell, driver("compiling the output"));
    case Step::TryingOutput:
    case Step::RunningOutput:
      note(progress, {Verdict::CannotTell, driver("running the output, but not the input")});
      break;
    case Step::Blaming:
    case Step::Done: progress.step = Step::Done; return;
  }
  ++progress.seed;
}

}  // namespace hone::check
