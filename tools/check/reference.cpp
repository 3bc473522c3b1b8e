// A difference counts only if no lawful variant of the original shows as much.
#include "reference.h"

#include <algorithm>

#include "meter.h"
#include "numbers.h"
#include "perturb.h"

namespace hone::check {
namespace {

constexpr uint32_t most_iterations = 1 << 14;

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
    {Finding::Undefined, perturb_undefined, 2},
    {Finding::Race, perturb_order},
    {Finding::Rounding, perturb_rounding, 4},
    {Finding::Rounding, perturb_rounding, 5},
    {Finding::Rounding, perturb_rounding, 6},
    {Finding::Rounding, perturb_rounding, 7},
});

Program transform(const Program& program, const std::function<Words(const Stage&)>& change) {
  Program changed;
  for (const Stage& stage : program) changed.push_back({Module(change(stage)), stage.interface});
  return changed;
}

Program vary(const Variant& variant, const Program& program) {
  return transform(program, [&](const Stage& stage) { return variant.perturb(stage, variant.choice); });
}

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
  return variants_.try_emplace(index, rig_, vary(variant, original_), specialization_).first->second;
}

bool Reference::finishes_soon(Inputs inputs) {
  const Plan& plan = rig_.plan();
  const auto meter = [&](const Stage& stage) { return meter_loops(stage.module, plan.meter); };
  if (!metered_) metered_.emplace(rig_, transform(original_, meter), specialization_);
  const Scalar& allowance = plan.regions[plan.meter_region].scalars[0];
  store(inputs.memory, allowance, most_iterations);
  return load(metered_->run(inputs), allowance) != 0;
}

// An undefined value can hide from the variants, as when a clamp maps all their fillers to one result. It
// still shows in that the difference goes away once both programs are pinned down alike, in every way.
bool Reference::agrees_once_defined(const Inputs& inputs, const Program& candidate,
                                    std::span<const Mismatch> mismatches) {
  for (size_t index = 0; index < variants.size(); ++index) {
    if (variants[index].finding != Finding::Undefined) continue;
    heartbeat_();
    const Bytes expected = variant_pipeline(index).run(inputs);
    const Bytes found = Pipeline(rig_, vary(variants[index], candidate), specialization_).run(inputs);
    if (std::ranges::any_of(mismatches, [&](const Mismatch& at) { return differ(*at.scalar, expected, found); }))
      return false;
  }
  return true;
}

Comparison Reference::compare(const Inputs& inputs, const Bytes& expected, const Program& candidate,
                              const Bytes& found) {
  const std::vector<Mismatch> all = find_mismatches(rig_.plan(), expected, found);
  std::vector<Mismatch> mismatches = all;
  Finding finding = Finding::Equal;
  for (size_t index = 0; index < variants.size() && !mismatches.empty(); ++index) {
    const Variant& variant = variants[index];
    const size_t count = mismatches.size();
    heartbeat_();
    excuse(mismatches, variant_pipeline(index).run(inputs, variant.order),
           variant.finding == Finding::Rounding ? Spread::Proportional : Spread::Unbounded);
    if (mismatches.size() < count) finding = std::max(finding, variant.finding);
  }
  if (are_stragglers(mismatches, all)) return {finding};
  if (agrees_once_defined(inputs, candidate, mismatches)) return {Finding::Undefined};
  return {Finding::Different, describe(mismatches.front())};
}

}  // namespace hone::check
