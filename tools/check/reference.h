// The original program under one set of specialization constants: what every candidate is held to.
#pragma once

#include "compare.h"
#include "history.h"
#include "meter.h"

namespace hone::check {

enum class Finding : uint8_t { Equal, Rounding, Undefined, Race, Different };

struct Comparison {
  Finding finding = Finding::Equal;
  std::string first_difference;
};

class Reference {
 public:
  // Both references must outlive this. `heartbeat` is called before each variant is compiled or run.
  Reference(const Rig& rig, const Program& original, Specialization specialization, std::function<void()> heartbeat);

  const Specialization& specialization() const { return specialization_; }
  Bytes run(const Inputs& inputs) const { return pipeline_.run(inputs); }

  const Meter& meter();
  // Whether the original is done with `inputs` within the usual number of loop iterations.
  bool finishes_soon(const Inputs& inputs) { return meter().survey(inputs).has_value(); }
  // Whether that holds however it uses its freedoms.
  bool always_finishes_soon(const Inputs& inputs);

  // Judges what `candidate` made of `inputs` against what the original made of them.
  Comparison compare(const Inputs& inputs, const Bytes& expected, const Program& candidate, const Bytes& found);

 private:
  const Pipeline& variant_pipeline(size_t index);
  History history_of(const Inputs& inputs);
  std::string describe_with_lines(const Mismatch& mismatch, const History& history) const;
  Finding confirm_rounding(const Inputs& inputs, const Bytes& expected, std::vector<Mismatch> mismatches);
  bool agrees_once_defined(const Inputs& inputs, const Program& candidate, std::span<const Mismatch> mismatches);

  const Rig& rig_;
  const Program& original_;
  Specialization specialization_;
  std::function<void()> heartbeat_;
  Pipeline pipeline_;
  std::optional<Meter> meter_;
  std::optional<Pipeline> traced_;
  std::vector<Site> sites_;              // of that
  std::map<size_t, Pipeline> variants_;  // compiled only once a difference calls for them
};

}  // namespace hone::check
