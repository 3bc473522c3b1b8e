// What is to be checked, how far a check has come, and what came of it.
#pragma once

#include <array>
#include <hone/hone.hpp>

#include "plan.h"

namespace hone::check {

struct Job {
  std::string input;
  std::optional<std::string> output;  // without one, hone optimizes the input
  // If there are any, `input` is their list, and `output` the folder that has them linked.
  std::vector<std::string> stages = {};
};

struct Settings {
  OptimizeOptions optimizer;
  std::string device;
  Aliasing aliasing = Aliasing::Separate;
  Topology topology = Topology::Triangles;
  uint32_t seeds = 192;
  double timeout = 20;  // seconds
};

enum class Verdict : uint8_t { Same, CannotTell, Different, BadInput, NoDevice };

// Text that can lie in memory shared between processes.
class FixedText {
 public:
  void assign(std::string_view text) { letters_[text.copy(letters_.data(), letters_.size() - 1)] = 0; }
  std::string_view view() const { return letters_.data(); }

 private:
  std::array<char, 2048> letters_{};
};

// What a worker is doing, and so what its death would mean.
enum class Step : uint8_t {
  Reading,
  Optimizing,
  Preparing,
  CompilingInput,
  TryingInput,  // running it unmetered, with a short time limit
  RunningInput,
  CompilingOutput,
  TryingOutput,  // likewise
  RunningOutput,
  Excusing,
  Blaming,
  Done
};

// Shared with the supervisor, so that a new worker can go on from where the last one died.
struct Progress {
  Step step = Step::Reading;
  uint32_t entry_point = 0;
  uint32_t seed = 0;
  uint32_t round_end = 0;      // the first seed with other specialization constants
  uint32_t agreed = 0;         // runs of this entry point that gave the same, visible output
  uint32_t rounded = 0;        // those among them that differed in rounding
  uint32_t doubtful = 0;       // runs that proved nothing, other than for lack of output
  FixedText doubt;             // the last such run's reason
  bool is_metered = false;     // set on a GPU, where seeds are steered, or once a run of the input has proved slow
  bool meters_output = false;  // set on a GPU, or once a run of the output has proved slow
  bool spoils_worker = false;
  Verdict verdict = Verdict::Same;
  FixedText detail;
};

}  // namespace hone::check
