// Linking against optimizing each stage alone: what it costs, and what it saves.
#include "link.h"

#include <algorithm>
#include <filesystem>
#include <print>

#include "cli/failure.h"
#include "cli/files.h"
#include "optimizers.h"

namespace hone::bench {
namespace {

namespace fs = std::filesystem;

using Figures = std::map<std::string, std::array<double, 2>>;  // alone, then linked

struct Sample {
  std::vector<std::string> paths;
  std::vector<std::vector<std::byte>> modules;
  std::vector<hone_stage> stages;
  double alone = std::numeric_limits<double>::infinity();
  double linked = alone;
};

std::vector<Sample> find_samples(const Linking& linking) {
  std::map<fs::path, std::vector<std::string>> groups;
  for (const std::string& folder : linking.folders) {
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
      if (path.extension() == ".spv") groups[path.parent_path() / path.stem().stem()].push_back(path);
    }
  }
  std::vector<Sample> samples;
  for (auto& [name, paths] : groups) {
    if (paths.size() < 2) continue;
    Sample& sample = samples.emplace_back();
    sample.paths = std::move(paths);
    for (const std::string& path : sample.paths) {
      const std::vector<std::byte>& module = sample.modules.emplace_back(cli::read_file(path));
      sample.stages.push_back({module.data(), module.size(), path.c_str()});
    }
  }
  return samples;
}

double instructions(std::span<const hone_count> counts) {
  return double(std::ranges::find(counts, std::string_view("instructions"), &hone_count::name)->after);
}

// False if the stages do not link.
bool add_figures(const Sample& sample, OptimizeOptions options, Figures& figures) {
  options.flags |= HONE_STATISTICS;
  const LinkResult result = link_pipeline(sample.stages, options);
  if (!result) return false;
  const auto add = [&](const std::string& name, double alone, double linked) {
    figures[name][0] += alone, figures[name][1] += linked;
  };
  for (const auto& [name, before, after] : result.counts()) add(name, double(before), double(after));
  for (size_t i = 0; i < sample.stages.size(); ++i) {
    const hone_result& linked = result.stages()[i];
    add(std::format("instructions in *{}.spv", fs::path(sample.paths[i]).stem().extension().string()),
        instructions(optimize(sample.modules[i], options).counts()), instructions({linked.counts, linked.count_count}));
  }
  return true;
}

template <class Work>
void keep_best(double& seconds, Work work) {
  const double start = cpu_seconds();
  work();
  seconds = std::min(seconds, cpu_seconds() - start);
}

}  // namespace

bool measure_linking(const Linking& linking, const OptimizeOptions& options) {
  std::vector<Sample> samples = find_samples(linking);
  Figures figures;
  const size_t misfits =
      std::erase_if(samples, [&](const Sample& each) { return !add_figures(each, options, figures); });
  std::println("{} pipelines link, and {} do not", samples.size(), misfits);
  if (samples.empty()) return false;

  for (unsigned round = 0; round < linking.rounds; ++round) {
    for (Sample& sample : samples) {
      keep_best(sample.alone, [&] {
        for (const std::vector<std::byte>& module : sample.modules) optimize(module, options);
      });
    }
    for (Sample& sample : samples) keep_best(sample.linked, [&] { link_pipeline(sample.stages, options); });
  }
  std::array<double, 2>& time = figures["microseconds"];
  double worst = 0;
  for (const Sample& sample : samples) {
    time[0] += 1e6 * sample.alone, time[1] += 1e6 * sample.linked;
    worst = std::max(worst, sample.linked / sample.alone);
  }

  std::println("\n{:<30}{:>10}{:>10}{:>8}", "in total", "alone", "linked", "ratio");
  for (const auto& [name, figure] : figures) {
    if (figure[0] != 0)
      std::println("{:<30}{:>10.0f}{:>10.0f}{:>8.3f}", name, figure[0], figure[1], figure[1] / figure[0]);
  }
  std::println("\nthe highest ratio of time for one pipeline is {:.2f}", worst);
  return true;
}

}  // namespace hone::bench
