// hone against SPIRV-Tools' optimizer on the same modules, in one process.
//
// A round takes one optimizer through all the modules, so no run finds its own module in the caches
// or the branch predictor. A module's time is its best over the rounds.
#include "compare.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <print>
#include <stdexcept>

#include "cli/failure.h"
#include "cli/files.h"
#include "optimizers.h"

namespace hone::bench {
namespace {

namespace fs = std::filesystem;

constexpr double kibibyte = 1024;
constexpr size_t largest_count = 10;

struct Sample {
  std::string path;
  Words words;
  Cost hone;
  Cost peer;

  double kibibytes() const { return double(words.size() * sizeof(uint32_t)) / kibibyte; }
  double speedup() const { return peer.seconds / hone.seconds; }
  double words_per_second() const { return double(words.size()) / hone.seconds; }
};

// Counts one optimizer's allocations, and drops the samples that it fails on. Returns how many those were.
size_t count_or_drop(std::vector<Sample>& samples, Optimizer optimizer, Cost Sample::* cost,
                     const OptimizeOptions& options) {
  for (Sample& sample : samples) {
    try {
      count_run(optimizer, sample.words, options, sample.*cost);
    } catch (const std::runtime_error& error) {
      std::println("{}: left out, since {}", sample.path, error.what());
    }
  }
  return std::erase_if(samples, [&](const Sample& sample) { return (sample.*cost).output_words == 0; });
}

// The samples of one row of a table, added up.
struct Totals {
  double kibibytes = 0;
  double seconds = 0;
  double allocations = 0;
  double peak_kibibytes = 0;
  double output_words = 0;
  double log_seconds = 0;

  Totals(std::span<const Sample> samples, Cost Sample::* which) {
    for (const Sample& sample : samples) {
      const Cost& cost = sample.*which;
      kibibytes += sample.kibibytes();
      seconds += cost.seconds;
      allocations += double(cost.heap.allocations);
      peak_kibibytes += double(cost.heap.peak_bytes) / kibibyte;
      output_words += double(cost.output_words);
      log_seconds += std::log(cost.seconds);
    }
  }
};

void print_header(std::string_view title, bool hone_only) {
  std::print("\n{:>8}{:>10}{:>8}{:>8}{:>10}", "modules", "hone ms", "MiB/s", "allocs", "peak KiB");
  if (!hone_only) {
    std::print(" |{:>10}{:>9}{:>10} |{:>8}{:>8}{:>8}{:>7}", "peer ms", "allocs", "peak KiB", "speed", "geomean",
               "memory", "bytes");
  }
  std::println("  {}", title);
}

void print_row(std::string_view name, std::span<const Sample> samples, bool hone_only) {
  if (samples.empty()) return;
  const auto count = double(samples.size());
  const Totals hone(samples, &Sample::hone);
  std::print("{:8}{:10.3f}{:8.1f}{:8.0f}{:10.0f}", samples.size(), 1e3 * hone.seconds,
             hone.kibibytes / kibibyte / hone.seconds, hone.allocations / count, hone.peak_kibibytes / count);
  if (!hone_only) {
    const Totals peer(samples, &Sample::peer);
    std::print(" |{:10.2f}{:9.0f}{:10.0f} |{:7.1f}x{:7.1f}x{:8.2f}{:7.2f}", 1e3 * peer.seconds,
               peer.allocations / count, peer.peak_kibibytes / count, peer.seconds / hone.seconds,
               std::exp((peer.log_seconds - hone.log_seconds) / count), hone.peak_kibibytes / peer.peak_kibibytes,
               hone.output_words / peer.output_words);
  }
  std::println("  {}", name);
}

void print_size_classes(std::span<Sample> samples, bool hone_only) {
  std::ranges::stable_sort(samples, {}, &Sample::kibibytes);
  print_header("input size", hone_only);
  auto first = samples.begin();
  for (double low = 0, high = 4; first != samples.end(); low = high, high *= 4) {
    const auto last = std::ranges::lower_bound(samples, high, {}, &Sample::kibibytes);
    print_row(std::format("{} to {} KiB", low, high), {first, last}, hone_only);
    first = last;
  }
  if (samples.size() > largest_count) print_row("the largest", samples.last(largest_count), hone_only);
  print_row("total", samples, hone_only);
}

void print_worst(std::span<Sample> samples, const Comparison& comparison) {
  if (comparison.worst == 0) return;
  std::ranges::stable_sort(samples, {}, comparison.hone_only ? &Sample::words_per_second : &Sample::speedup);
  print_header(comparison.hone_only ? "lowest throughput" : "lowest speed ratio", comparison.hone_only);
  for (const Sample& sample : samples.first(std::min<size_t>(comparison.worst, samples.size()))) {
    print_row(sample.path, {&sample, 1}, comparison.hone_only);
  }
}

void print_phases(std::span<const Sample> samples, const OptimizeOptions& options, unsigned rounds) {
  PhaseSeconds phases;
  for (const Sample& sample : samples) add_phases(sample.words, options, rounds, phases);
  std::println("\n{:>8}{:>10}  phase, from separate runs", "share", "hone ms");
  for (const auto& [name, share] : shares_of_time(phases)) {
    std::println("{:7.1f}%{:10.3f}  {}", 100 * share, 1e3 * phases[name], name);
  }
}

}  // namespace

std::vector<std::string> find_modules(const Comparison& comparison) {
  std::vector<std::string> paths;
  for (const std::string& root : comparison.paths) {
    if (!fs::is_directory(root)) {
      paths.push_back(root);
      continue;
    }
    for (const fs::path& path : fs::recursive_directory_iterator(root)) {
      if (path.extension() == ".spv") paths.push_back(path);
    }
  }
  for (const std::string& part : comparison.excluded) {
    std::erase_if(paths, [&](const std::string& path) { return path.contains(part); });
  }
  std::ranges::sort(paths);
  return paths;
}

Words read_words(const std::string& path) {
  const std::vector<std::byte> bytes = cli::read_file(path);
  if (bytes.size() % sizeof(uint32_t) != 0) throw cli::file_failure(path, "not a whole number of words");
  Words words(bytes.size() / sizeof(uint32_t));
  std::ranges::copy(bytes, reinterpret_cast<std::byte*>(words.data()));
  return words;
}

bool compare(const Comparison& comparison, const OptimizeOptions& options) {
  std::vector<Sample> samples;
  for (const std::string& path : find_modules(comparison)) samples.push_back({path, read_words(path), {}, {}});
  const size_t failures = count_or_drop(samples, run_hone, &Sample::hone, options);
  if (!comparison.hone_only) count_or_drop(samples, run_peer, &Sample::peer, options);
  if (samples.empty()) throw std::runtime_error("no module to measure");

  for (unsigned round = 0; round < comparison.rounds; ++round) {
    for (Sample& sample : samples) time_run(run_hone, sample.words, options, sample.hone);
    if (comparison.hone_only) continue;
    for (Sample& sample : samples) time_run(run_peer, sample.words, options, sample.peer);
  }

  print_size_classes(samples, comparison.hone_only);
  print_worst(samples, comparison);
  print_phases(samples, options, comparison.rounds);
  std::println("\nTimes are totals; allocations and peak heap are means over the modules.");
  if (!comparison.hone_only) {
    std::println("The peer is SPIRV-Tools. Speed is its time over hone's; memory and bytes are hone's over its.");
  }
  return failures == 0;
}

}  // namespace hone::bench
