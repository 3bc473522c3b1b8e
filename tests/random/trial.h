// One trial: how a seed's program is compiled, optimized and run, and what came of it.
#pragma once

#include <filesystem>
#include <span>

#include "toolchain.h"

namespace hone::random {

enum class Optimizer : uint8_t { none, spirv_opt, hone };

struct Trial {
  uint64_t seed = 0;
  uint32_t vulkan_minor = 3;
  DebugInfo debug_info = DebugInfo::none;
  // glslang writes no phis and few shapes of control flow, so some inputs have been optimized before.
  Optimizer preparer = Optimizer::none;
  std::string_view spirv_opt_passes{};
  Optimizer subject = Optimizer::hone;
  uint32_t flags = 0;
  bool aliases = false;  // all bindings that are not restrict are the same memory
};

Trial plan_trial(uint64_t seed, Optimizer subject);

enum class Finding : uint8_t {
  same,
  no_verdict,    // the device shows nothing, or the input is invalid or cannot run
  bad_program,   // the generator's fault
  failed,        // the optimizer refused the input, crashed or hung
  invalid,       // its output does not validate
  stops_driver,  // the driver crashes or hangs on its output alone
  different,
};

std::string_view name_of(Finding finding);

struct Attempt {
  Trial trial;
  std::string source;
  Words input{};
  Words output{};
  Finding finding = Finding::same;
  std::string detail{};
};

// Compiles, optimizes and validates.
Attempt build(const Trial& trial, std::string source);

// Runs each attempt that is built without fault before and after. Starting a driver is slow, so it takes many.
void run_on_device(std::span<Attempt> attempts, uint32_t jobs, const std::string& device = {});

// Writes the attempt as a test for tests/shaders, with its modules beside it. Returns the test's path.
std::filesystem::path save(const Attempt& attempt, const std::filesystem::path& folder);

}  // namespace hone::random
