// Cost is linear when ten times the instructions take about ten times the time and memory.
#include "scaling.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <print>
#include <spirv-tools/libspirv.hpp>
#include <stdexcept>

#include "cli/files.h"
#include "families.h"
#include "optimizers.h"

namespace hone::bench {
namespace {

constexpr size_t header_words = 5;
constexpr size_t largest_validated = 1'000;  // the validator is far from linear itself

size_t count_instructions(const Words& module) {
  size_t count = 0;
  for (size_t word = header_words; word < module.size(); word += module[word] >> 16) ++count;
  return count;
}

// A small module is validated, and so is hone's output for it: the time of a wrong result means nothing.
Words assemble(const Family& family, size_t size, const OptimizeOptions& options) {
  std::string error;
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { error = text; });
  Words module;
  if (!tools.Assemble(generate(family, size), &module) || (size <= largest_validated && !tools.Validate(module))) {
    throw std::runtime_error("the generated module is invalid: " + error);
  }
  if (size <= largest_validated) {
    const OptimizeResult result = optimize(module, options);
    if (result && !tools.Validate(result.words().data(), result.words().size())) {
      throw std::runtime_error("hone's output is invalid: " + error);
    }
  }
  return module;
}

void save(const Words& module, const std::filesystem::path& path) {
  std::filesystem::create_directories(path.parent_path());
  cli::write_file(path, std::as_bytes(std::span(module)));
}

struct Point {
  size_t instructions;
  Cost cost;
};

Point measure(const Words& module, const Scaling& scaling, const OptimizeOptions& options) {
  const Optimizer optimizer = scaling.peer ? run_peer : run_hone;
  Point point = {count_instructions(module), {}};
  count_run(optimizer, module, options, point.cost);
  for (unsigned round = 0; round < scaling.rounds; ++round) {
    time_run(optimizer, module, options, point.cost);
    if (point.cost.seconds > scaling.give_up_seconds) break;
  }
  return point;
}

std::string slowest_phase(const Words& module, const OptimizeOptions& options, unsigned rounds) {
  PhaseSeconds phases;
  add_phases(module, options, rounds, phases);
  const auto [name, share] = shares_of_time(phases).at(0);
  return std::format("{} {:.0f}%", name, 100 * share);
}

// Scaled to exactly ten times the instructions, since a family hits its size only roughly.
std::string growth(const Point& before, const Point& after) {
  const double scale = 10 * double(before.instructions) / double(after.instructions);
  return std::format("{:8.1f}x{:8.1f}x", scale * after.cost.seconds / before.cost.seconds,
                     scale * double(after.cost.heap.peak_bytes) / double(before.cost.heap.peak_bytes));
}

void measure_family(const Family& family, const Scaling& scaling, const OptimizeOptions& options) {
  std::optional<Point> previous;
  for (size_t size = scaling.smallest; size <= scaling.largest; size *= 10) {
    if (previous && previous->cost.seconds > scaling.give_up_seconds) {
      std::println("{:<15}too slow to go on", family.name);
      return;
    }
    const Words module = assemble(family, size, options);
    if (!scaling.save_folder.empty()) save(module, std::format("{}/{}-{}.spv", scaling.save_folder, family.name, size));
    const Point point = measure(module, scaling, options);
    const unsigned rounds = point.cost.seconds > scaling.give_up_seconds ? 1 : scaling.rounds;
    std::println("{:<15}{:12}{:12.3f}{:10.2f}{:>18}  {}", family.name, point.instructions, 1e3 * point.cost.seconds,
                 double(point.cost.heap.peak_bytes) / (1 << 20), previous ? growth(*previous, point) : "",
                 scaling.peer ? "" : slowest_phase(module, options, rounds));
    std::fflush(stdout);
    previous = point;
  }
}

}  // namespace

bool measure_scaling(const Scaling& scaling, const OptimizeOptions& options) {
  std::println("{:<15}{:>12}{:>12}{:>10}{:>9}{:>9}  slowest phase", "family", "instructions", "ms", "peak MiB", "time",
               "memory");
  bool succeeded = true;
  for (const Family& family : families()) {
    if (!scaling.families.empty() && !std::ranges::contains(scaling.families, family.name)) continue;
    try {
      measure_family(family, scaling, options);
    } catch (const std::runtime_error& error) {
      std::println("{:<15}{}", family.name, error.what());
      succeeded = false;
    }
  }
  std::println("\nTime and memory are ratios to the row above, for ten times the instructions.");
  return succeeded;
}

}  // namespace hone::bench
