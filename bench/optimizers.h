// The two optimizers behind one signature, and the ways to measure them.
#pragma once

#include <cstdint>
#include <hone/hone.hpp>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "allocations.h"

namespace hone::bench {

using Words = std::vector<uint32_t>;

// Of this thread.
double cpu_seconds();

// Words in, words out, with all set-up and tear-down and no validation. Returns the number of words
// written, or throws std::runtime_error.
using Optimizer = size_t (*)(std::span<const uint32_t> module, const OptimizeOptions& options);

size_t run_hone(std::span<const uint32_t> module, const OptimizeOptions& options);

// SPIRV-Tools' -O, or its -Os under HONE_FOR_SIZE.
size_t run_peer(std::span<const uint32_t> module, const OptimizeOptions& options);

// What one optimizer spends on one module.
struct Cost {
  double seconds = std::numeric_limits<double>::infinity();  // of CPU time, in the fastest run so far
  HeapUse heap;
  size_t output_words = 0;
};

void count_run(Optimizer optimizer, std::span<const uint32_t> module, const OptimizeOptions& options, Cost& cost);
void time_run(Optimizer optimizer, std::span<const uint32_t> module, const OptimizeOptions& options, Cost& cost);

using PhaseSeconds = std::map<std::string, double>;

// Runs hone again, and adds each phase's best time by hone's own clock.
void add_phases(std::span<const uint32_t> module, OptimizeOptions options, unsigned rounds, PhaseSeconds& phases);

// The slowest first.
std::vector<std::pair<std::string, double>> shares_of_time(const PhaseSeconds& phases);

}  // namespace hone::bench
