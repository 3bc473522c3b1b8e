// A difference counts only if no lawful variant of the original shows as much.
#include "reference.h"

#include "perturb.h"

namespace hone::check {
namespace {

struct Variant {
  Finding finding;
  Words (*perturb)(const Stage&, uint32_t choice);  // null for the original itself
  uint32_t choice = 0;
  Order order = Order::Forward;
};

// Rounding comes first: it is the likeliest cause, and should not be taken for one of the others.
constexpr auto variants = std::to_array<Variant>({
    {Finding::Rounding, perturb_rounding, 0},
    {Finding::Rounding, perturb_rounding, 1},
    {Finding::Rounding, perturb_rounding, 2},
    {Finding::Rounding, perturb_rounding, 3},
    {Finding::Race, nullptr},
    {Finding::Race, nullptr, 0, Order::Backward},
    {Finding::Undefined, perturb_undefined, 0},
    {Finding::Undefined, perturb_undefined, 1},
    {Finding::Race, perturb_order},
    {Finding::Rounding, perturb_rounding, 4},
    {Finding::Rounding, perturb_rounding, 5},
    {Finding::Rounding, perturb_rounding, 6},
    {Finding::Rounding, perturb_rounding, 7},
});

}  // namespace

Reference::Reference(const Rig& rig, const Program& original, Specialization specialization,
                     std::function<void()> heartbeat)
    : rig_(rig),
      original_(original),
      specialization_(std::move(specialization)),
      heartbeat_(std::move(heartbeat)),
      pipeline_(rig, original, specialization_) {}

const Pipeline& Reference::variant_pipeline(size_t index) {
  const Variant& variant = variants[index];
  if (variant.perturb == nullptr) return pipeline_;
  if (variants_.contains(index)) return variants_.at(index);
  Program program;
  for (const Stage& stage : original_)
    program.push_back({Module(variant.perturb(stage, variant.choice)), stage.interface});
  return variants_.try_emplace(index, rig_, program, specialization_).first->second;
}

Comparison Reference::compare(const Inputs& inputs, const Bytes& expected, const Bytes& found) {
  std::vector<Mismatch> mismatches = find_mismatches(rig_.plan(), expected, found);
  Finding finding = Finding::Equal;
  for (size_t index = 0; index < variants.size() && !mismatches.empty(); ++index) {
    const Variant& variant = variants[index];
    const size_t count = mismatches.size();
    heartbeat_();
    excuse(mismatches, variant_pipeline(index).run(inputs, variant.order),
           variant.finding == Finding::Rounding ? Spread::Proportional : Spread::Unbounded);
    if (mismatches.size() < count) finding = std::max(finding, variant.finding);
  }
  if (mismatches.empty()) return {finding};
  return {Finding::Different, describe(mismatches.front())};
}

}  // namespace hone::check
