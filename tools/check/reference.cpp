// A difference counts only if no lawful variant of the original shows as much.
#include "reference.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "lines.h"
#include "perturb.h"

namespace hone::check {
namespace {

constexpr size_t most_lines = 3;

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

// To go backward takes a command for each workgroup or primitive, which gives these built-ins other values.
bool sees_commands(const Stage& stage) {
  return std::ranges::any_of(stage.interface.inputs, [](const StageVariable& input) {
    return input.built_in == spv::BuiltIn::NumWorkgroups || input.built_in == spv::BuiltIn::PrimitiveId ||
           input.built_in == spv::BuiltIn::BaseVertex;
  });
}

Program vary(const Variant& variant, const Program& program) {
  return transform(program, [&](const Stage& stage) { return variant.perturb(stage, variant.choice); });
}

bool any_differ(std::span<const Mismatch> places, const Bytes& a, const Bytes& b) {
  return std::ranges::any_of(places, [&](const Mismatch& at) { return differ(*at.scalar, a, b); });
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

const Meter& Reference::meter() {
  if (!meter_) meter_.emplace(rig_, original_, specialization_);
  return *meter_;
}

bool Reference::always_finishes_soon(const Inputs& inputs) {
  const auto finishes = [&](const Variant& variant) {
    heartbeat_();
    return variant.perturb == nullptr || Meter(rig_, vary(variant, original_), specialization_).survey(inputs);
  };
  return finishes_soon(inputs) && std::ranges::all_of(variants, finishes) && !history_of(inputs).has_racy_read;
}

History Reference::history_of(const Inputs& inputs) {
  const auto trace = [&](const Stage& stage) {
    return trace_accesses(original_, &stage - original_.data(), rig_.plan(), sites_);
  };
  heartbeat_();
  if (!traced_) traced_.emplace(rig_, transform(original_, trace), specialization_);
  rig_.log()[0] = 0;
  traced_->run(inputs);
  return read_history(sites_, rig_.log(), rig_.device().address());
}

std::string Reference::describe_with_lines(const Mismatch& mismatch, const History& history) const {
  std::vector<std::string> lines = output_lines(original_.back(), rig_.plan(), *mismatch.region, *mismatch.scalar);
  if (const Site* writer = fate_of(history, *mismatch.scalar).writer)
    lines = {source_line(original_[writer->stage].module, writer->position)};
  if (lines.empty() || lines[0].empty()) return describe(mismatch);
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("later");
  }
  return std::format("{}, written at {:s}", describe(mismatch),
                     lines | std::views::join_with(std::string_view(" or ")));
}

// Unset memory and races can give each run other values, a rounding variant's too. So a large difference is put down
// to rounding only if runs that round alike agree on the value.
Finding Reference::confirm_rounding(const Inputs& inputs, const Bytes& expected, std::vector<Mismatch> mismatches) {
  std::erase_if(mismatches, is_slight);
  if (mismatches.empty()) return Finding::Rounding;
  std::optional<Bytes> first;
  for (size_t index = 0; index < variants.size(); ++index) {
    if (variants[index].finding != Finding::Undefined) continue;
    heartbeat_();
    const Bytes pinned = variant_pipeline(index).run(inputs);
    if (!first) first = pinned;
    if (any_differ(mismatches, *first, pinned)) return Finding::Undefined;
  }
  heartbeat_();
  return any_differ(mismatches, expected, run(inputs)) ? Finding::Race : Finding::Rounding;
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
    if (any_differ(mismatches, expected, found)) return false;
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
    if (variant.order == Order::Backward && std::ranges::any_of(original_, sees_commands)) continue;
    const size_t count = mismatches.size();
    heartbeat_();
    excuse(mismatches, variant_pipeline(index).run(inputs, variant.order),
           variant.finding == Finding::Rounding ? Spread::Proportional : Spread::Unbounded);
    if (mismatches.size() < count) finding = std::max(finding, variant.finding);
  }
  if (are_stragglers(mismatches, all))
    return {finding == Finding::Rounding ? confirm_rounding(inputs, expected, all) : finding};
  // A device that runs invocations in lockstep hides many races from any change of their order.
  const History history = history_of(inputs);
  std::erase_if(mismatches, [&](const Mismatch& at) { return fate_of(history, *at.scalar).is_contested; });
  if (history.has_racy_read || mismatches.empty()) return {Finding::Race};
  if (agrees_once_defined(inputs, candidate, mismatches)) return {Finding::Undefined};
  return {Finding::Different, describe_with_lines(mismatches.front(), history)};
}

}  // namespace hone::check
