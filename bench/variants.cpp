// Variants from a prepared module, against SPIRV-Tools setting, freezing, folding and optimizing.
//
// Each module gives a variant with every constant at its default, and one with its switches thrown:
// booleans are negated, and zeros become ones. Rounds are as in compare.cpp.
#include "variants.h"

#include <algorithm>
#include <format>
#include <print>
#include <spirv-tools/optimizer.hpp>
#include <stdexcept>

#include "optimizers.h"

namespace hone::bench {
namespace {

using Values = std::unordered_map<uint32_t, Words>;  // by SpecId

enum class Switches : uint8_t { kept, thrown };

Values values_of(std::span<const uint32_t> words, Switches switches) {
  constexpr uint32_t op_int = 21, op_true = 48, op_number = 50, op_decorate = 71, spec_id = 1;
  std::unordered_map<uint32_t, uint32_t> ids, narrow_masks;
  Values values;
  for (words = words.subspan(5); !words.empty(); words = words.subspan(words[0] >> 16)) {
    const uint32_t op = words[0] & 0xFFFF, count = words[0] >> 16;
    if (op == op_decorate && count > 3 && words[2] == spec_id) ids[words[1]] = words[3];
    if (op == op_int && words[2] < 32) narrow_masks[words[1]] = (1U << words[2]) - 1;
    if (op < op_true || op > op_number || !ids.contains(words[2])) continue;
    Words value = op == op_number ? Words(words.begin() + 3, words.begin() + count) : Words{op == op_true ? 1U : 0U};
    // A narrow negative literal has its sign extended to a word, which is no part of its bits.
    if (narrow_masks.contains(words[1])) value[0] &= narrow_masks[words[1]];
    if (switches == Switches::thrown && (op != op_number || value[0] == 0)) value[0] ^= 1;
    // GLSL gives a workgroup's side the default 1 even where a named constant has the same id.
    values[ids[words[2]]] = std::max(value, values[ids[words[2]]]);
  }
  return values;
}

Words run_peer_variant(const Words& module, const Values& values) {
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer([](auto&&...) {});
  optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(values))
      .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
      .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass())
      .RegisterPerformancePasses();
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Words output;
  return optimizer.Run(module.data(), module.size(), &output, options) ? output : Words();
}

// One optimizer's variant.
struct Made {
  double seconds = std::numeric_limits<double>::infinity();
  Words words;

  void time(const auto& make) {
    const double start = cpu_seconds();
    const auto made = make();
    seconds = std::min(seconds, cpu_seconds() - start);
    if constexpr (requires { made.words(); }) {
      words.assign_range(made.words());
    } else {
      words = made;
    }
  }

  uint64_t count(std::string_view name) const {
    const OptimizeResult result = optimize(words, {.flags = HONE_STATISTICS, .passes = ""});
    const auto found = std::ranges::find(result.counts(), name, &hone_count::name);
    return found != result.counts().end() ? found->before : 0;
  }
};

struct Variant {
  std::string name;
  Words input;
  std::shared_ptr<const PreparedModule> prepared;
  Values values;
  OptimizeOptions options;
  Made hone = {}, peer = {};
};

OptimizeOptions with_values(OptimizeOptions options, const Values& values) {
  for (const auto& [id, words] : values) {
    const uint64_t high = words.size() > 1 ? words[1] : 0;
    options.constants.push_back({id, high << 32 | words[0], nullptr, nullptr, 0});
  }
  return options;
}

void print_totals(std::vector<Variant>& variants, const Comparison& comparison) {
  double seconds = 0, peer_seconds = 0;
  for (const Variant& variant : variants) seconds += variant.hone.seconds, peer_seconds += variant.peer.seconds;
  std::println("{} variants: hone {:.2f} ms", variants.size(), 1e3 * seconds);
  if (comparison.hone_only) return;
  std::println("SPIRV-Tools {:.0f} ms, {:.1f} times as long\n", 1e3 * peer_seconds, peer_seconds / seconds);

  // Unrolling trades size for speed, so sizes are compared where as many loops are left.
  std::erase_if(variants, [](const Variant& v) { return v.hone.count("loops") != v.peer.count("loops"); });
  uint64_t total = 0, peer_total = 0;
  std::vector<std::pair<int64_t, std::string>> larger;
  for (const Variant& variant : variants) {
    const uint64_t count = variant.hone.count("instructions"), peer_count = variant.peer.count("instructions");
    total += count, peer_total += peer_count;
    if (count > peer_count)
      larger.emplace_back(peer_count - count, std::format("{:8}{:8}  {}", count, peer_count, variant.name));
  }
  std::println("{} variants keep as many loops in both: hone {} instructions, SPIRV-Tools {}; hone has more in {}",
               variants.size(), total, peer_total, larger.size());
  std::ranges::sort(larger);
  larger.resize(std::min<size_t>(larger.size(), comparison.worst));
  for (const auto& [_, row] : larger) std::println("{}", row);
}

}  // namespace

bool compare_variants(const Comparison& comparison, const OptimizeOptions& options) {
  std::vector<Variant> variants;
  double preparing = 0;
  size_t failures = 0, modules = 0;
  for (const std::string& path : find_modules(comparison)) {
    const Words input = read_words(path);
    const double start = cpu_seconds();
    const auto prepared = std::make_shared<const PreparedModule>(input, options);
    const double seconds = cpu_seconds() - start;
    if (!*prepared) {
      std::println("{}: left out, since hone fails: {}", path, prepared->error());
      ++failures;
      continue;
    }
    const Values kept = values_of(input, Switches::kept), thrown = values_of(input, Switches::thrown);
    if (kept.empty()) continue;
    preparing += seconds, ++modules;
    variants.push_back({path, input, prepared, kept, with_values(options, kept)});
    if (thrown != kept)
      variants.push_back({path + ", switches thrown", input, prepared, thrown, with_values(options, thrown)});
  }
  // Made-up values may give an array no elements, which is no fault of hone's.
  std::erase_if(variants, [&](const Variant& variant) {
    const OptimizeResult result = variant.prepared->specialize(variant.options);
    if (!result) std::println("{}: left out, since hone says: {}", variant.name, result.error());
    failures += result.status() == HONE_INTERNAL_ERROR ? 1 : 0;
    return !result;
  });
  if (variants.empty()) throw std::runtime_error("no module with specialization constants to measure");

  for (unsigned round = 0; round < comparison.rounds; ++round) {
    for (Variant& v : variants) v.hone.time([&] { return v.prepared->specialize(v.options); });
    if (comparison.hone_only) continue;
    for (Variant& v : variants) v.peer.time([&] { return run_peer_variant(v.input, v.values); });
  }
  std::erase_if(variants, [&](const Variant& variant) {
    const bool failed = !comparison.hone_only && variant.peer.words.empty();
    if (failed) std::println("{}: left out, since SPIRV-Tools fails", variant.name);
    return failed;
  });
  std::println("{} modules prepared in {:.2f} ms", modules, 1e3 * preparing);
  print_totals(variants, comparison);
  return failures == 0;
}

}  // namespace hone::bench
