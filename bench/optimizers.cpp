// Time is the thread's CPU time, which other load on the machine disturbs less than the clock's.
#include "optimizers.h"

#include <algorithm>
#include <ctime>
#include <spirv-tools/optimizer.hpp>
#include <stdexcept>

namespace hone::bench {

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) + 1e-9 * double(now.tv_nsec);
}

size_t run_hone(std::span<const uint32_t> module, const OptimizeOptions& options) {
  const OptimizeResult result = optimize(module, options);
  if (!result) throw std::runtime_error("hone fails: " + std::string(result.error()));
  return result.words().size();
}

size_t run_peer(std::span<const uint32_t> module, const OptimizeOptions& options) {
  std::string error;
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { error = text; });
  if (options.flags & HONE_FOR_SIZE) {
    optimizer.RegisterSizePasses();
  } else {
    optimizer.RegisterPerformancePasses();
  }
  spvtools::OptimizerOptions peer_options;
  peer_options.set_run_validator(false);
  Words output;
  if (!optimizer.Run(module.data(), module.size(), &output, peer_options)) {
    throw std::runtime_error("spirv-opt fails: " + error);
  }
  return output.size();
}

void count_run(Optimizer optimizer, std::span<const uint32_t> module, const OptimizeOptions& options, Cost& cost) {
  cost.heap = measure_heap([&] { cost.output_words = optimizer(module, options); });
}

void time_run(Optimizer optimizer, std::span<const uint32_t> module, const OptimizeOptions& options, Cost& cost) {
  const double start = cpu_seconds();
  optimizer(module, options);
  cost.seconds = std::min(cost.seconds, cpu_seconds() - start);
}

void add_phases(std::span<const uint32_t> module, OptimizeOptions options, unsigned rounds, PhaseSeconds& phases) {
  options.flags |= HONE_STATISTICS;
  std::map<std::string, uint64_t> best;
  for (unsigned round = 0; round < rounds; ++round) {
    const OptimizeResult result = optimize(module, options);
    for (const hone_phase& phase : result.phases()) {
      uint64_t& nanoseconds = best.try_emplace(phase.name, phase.nanoseconds).first->second;
      nanoseconds = std::min(nanoseconds, phase.nanoseconds);
    }
  }
  for (const auto& [name, nanoseconds] : best) phases[name] += 1e-9 * double(nanoseconds);
}

std::vector<std::pair<std::string, double>> shares_of_time(const PhaseSeconds& phases) {
  double total = 0;
  for (const auto& [name, seconds] : phases) total += seconds;
  std::vector<std::pair<std::string, double>> shares(phases.begin(), phases.end());
  for (auto& [name, share] : shares) share /= total;
  std::sort(shares.begin(), shares.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  return shares;
}

}  // namespace hone::bench
