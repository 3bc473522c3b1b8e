// hone-random: searches for miscompiles with random programs. docs/testing.md describes it.

#include <CLI/CLI.hpp>
#include <map>
#include <print>

#include "../../tools/cli/failure.h"
#include "generator.h"
#include "shrink.h"
#include "trial.h"

namespace hone::random {
namespace {

constexpr uint64_t batch_size = 200;

struct Options {
  uint64_t first = 0;
  uint64_t count = 100;
  uint32_t jobs = 1;
  uint32_t most_shrunk = 5;
  std::string folder = "random-failures";
  std::string device = "lavapipe";
  bool tests_peer = false;
  bool skips_device = false;
  bool prints = false;
};

// The same kind of finding will not do for a failure or an invalid module: there are too many of those.
std::string symptom(const Attempt& attempt) {
  std::string text(name_of(attempt.finding));
  if (attempt.finding != Finding::failed && attempt.finding != Finding::invalid) return text;
  text += attempt.detail.substr(0, attempt.detail.find_first_of("0123456789\n"));
  return text;
}

Attempt shrink_attempt(const Attempt& original, const std::string& device) {
  const Trial& trial = original.trial;
  Attempt smallest = original;
  shrink(generate(trial.seed, trial.vulkan_minor), [&](const std::string& source) {
    Attempt attempt = build(trial, source);
    if (original.finding > Finding::invalid) run_on_device({&attempt, 1}, 1, device);
    if (symptom(attempt) != symptom(original)) return false;
    smallest = std::move(attempt);
    return true;
  });
  return smallest;
}

bool search(const Options& options) {
  std::map<Finding, uint64_t> counts;
  std::map<std::string, uint32_t> shrunk;  // by symptom
  uint64_t failures = 0;
  for (uint64_t done = 0; done < options.count;) {
    std::vector<Attempt> batch;
    for (; done < options.count && batch.size() < batch_size; ++done) {
      const Trial trial = plan_trial(options.first + done, options.tests_peer ? Optimizer::spirv_opt : Optimizer::hone);
      batch.push_back(build(trial, to_source(generate(trial.seed, trial.vulkan_minor))));
    }
    if (!options.skips_device) run_on_device(batch, options.jobs, options.device);
    for (const Attempt& attempt : batch) {
      ++counts[attempt.finding];
      if (attempt.finding == Finding::same) continue;
      std::println("seed {}: {}: {}", attempt.trial.seed, name_of(attempt.finding), attempt.detail);
      std::fflush(stdout);
      if (attempt.finding == Finding::no_verdict) continue;
      ++failures;
      const bool shrinks = attempt.finding != Finding::bad_program && shrunk[symptom(attempt)]++ < options.most_shrunk;
      std::println("  {} {}", shrinks ? "shrunk into" : "saved as",
                   save(shrinks ? shrink_attempt(attempt, options.device) : attempt, options.folder).string());
    }
  }
  std::print("{} programs", options.count);
  for (const auto& [finding, count] : counts) {
    std::print("; {}: {}", finding == Finding::same && options.skips_device ? "valid" : name_of(finding), count);
  }
  std::println();
  // A device that can run next to nothing must not pass for a clean search.
  return failures == 0 && counts[Finding::no_verdict] <= counts[Finding::same] / 10 + 1;
}

}  // namespace
}  // namespace hone::random

int main(int argc, char** argv) {
  using namespace hone::random;
  Options options;
  CLI::App app("Optimizes random programs, and runs each before and after.");
  app.option_defaults()->always_capture_default();
  app.add_option("--first", options.first, "the first seed");
  app.add_option("--count", options.count, "how many seeds")->check(CLI::PositiveNumber);
  app.add_option("--jobs", options.jobs, "processes that run programs on the device")->check(CLI::Range(1, 256));
  app.add_option("--device", options.device, "an index, or a part of a name");
  app.add_option("--shrink", options.most_shrunk, "how many failures of each kind to shrink");
  app.add_option("--failures", options.folder, "the folder for failing programs");
  app.add_flag("--peer", options.tests_peer, "test spirv-opt -O in hone's place");
  app.add_flag("--no-run", options.skips_device, "only optimize and validate");
  app.add_flag("--print", options.prints, "print the first seed's program, and stop");
  CLI11_PARSE(app, argc, argv);

  try {
    if (!options.prints) return search(options) ? 0 : 1;
    std::print("{}", to_source(generate(options.first, plan_trial(options.first, Optimizer::hone).vulkan_minor)));
    return 0;
  } catch (const hone::cli::Failure& failure) {
    std::println(stderr, "hone-random: {}", failure.message);
  } catch (const std::exception& error) {
    std::println(stderr, "hone-random: {}", error.what());
  }
  return 2;
}
