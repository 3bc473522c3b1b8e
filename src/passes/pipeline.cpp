#include "passes/pipeline.h"

#include "ir/error.h"
#include "ir/verify.h"
#include "passes/hlsl.h"
#include "passes/passes.h"

namespace hone {
namespace {

constexpr uint32_t max_rounds = 4;
// A round sees through at least one level of resources in loops, or in variables that hold others.
constexpr uint32_t max_legalizing_rounds = 32;

template <Sweep sweep>
bool simplify_as(Context& context, Function* function) {
  return simplify(context, function, sweep);
}

constexpr Pass passes[] = {
    {"inline", "inline calls", inline_calls},
    {"promote", "split variables and turn them into values", promote_variables},
    {"fold", "fold constants and branches, apply the algebraic rules and number values",
     on_each_function<simplify_as<Sweep{}>>},
    {"forward", "fold, and forward stores and loads to later loads",
     on_each_function<simplify_as<Sweep{.forwards_memory = true}>>},
    {"unroll", "fold, and unroll loops", on_each_function<simplify_as<Sweep{.unrolls = true}>>},
    {"simplify", "fold, forward and unroll in one sweep",
     on_each_function<simplify_as<Sweep{.forwards_memory = true, .unrolls = true}>>},
    {"dead-code", "remove unused values, components, constructs and functions", remove_dead_code},
    {"dead-stores", "remove stores that are overwritten or never read", on_each_function<remove_dead_stores>},
    {"unread-memory", "remove stores to workgroup and private memory that the module never reads",
     remove_unread_memory},
    {"access", "infer which buffers and images are never written or never read", infer_access},
    {"branches", "turn ifs into selects, and merge ifs", on_each_function<simplify_branches>},
    {"loops", "move invariant code and accumulators out of loops, and peel their headers",
     on_each_function<optimize_loops>},
    {"sink", "move values into the arm that uses them", on_each_function<sink_values>},
    {"barriers", "narrow and merge barriers", merge_barriers},
    {"exits", "turn early exits into ifs and flags", on_each_function<lower_exits>},
    {"strip-debug", "drop names, source, lines and debug instructions", strip_debug},
    {"strip-non-semantic", "drop non-semantic instructions and reflection decorations", strip_non_semantic},
    {"strip-unused", "drop resources and inputs that nothing uses", strip_unused},
};

// The roots are the one analysis that passes keep. They must equal fresh ones, and one that was found to be
// read-only must still have no write.
bool is_current(Context& context) {
  Module& module = context.module;
  Places fresh(module, context.settings.aliasing);
  const auto facts = [](const Root* root) {
    return std::tuple(root->pool, root->is_shared, root->is_read_only, root->whole->observation);
  };
  for (Node* variable : module.variables) {
    if (facts(context.places.root_of(variable)) != facts(fresh.root_of(variable))) return false;
  }
  Effects effects(module, fresh);
  for (Function* function : module.functions) {
    for (const Node* node : nodes_of(function)) {
      if (is_write(node) && effects.access(node).place->root->is_read_only) return false;
    }
  }
  return true;
}

const Pass& pass_named(std::string_view name) {
  const Pass* found = std::ranges::find(passes, name, [](const Pass& pass) { return std::string_view(pass.name); });
  if (found == std::end(passes)) fail(Fault::invalid_options, "there is no pass named {:?}", name);
  return *found;
}

}  // namespace

std::span<const Pass> all_passes() { return passes; }

std::vector<const Pass*> parse_passes(std::string_view list) {
  std::vector<const Pass*> found;
  for (size_t start = 0; start <= list.size() && !list.empty();) {
    const size_t end = std::min(list.find(',', start), list.size());
    found.push_back(&pass_named(list.substr(start, end - start)));
    start = end + 1;
  }
  return found;
}

bool Pipeline::run(const Pass& pass) {
  using Clock = std::chrono::steady_clock;
  const uint64_t before = context_.settings.verifies ? fingerprint(context_.module) : 0;
  const Clock::time_point start = log_ != nullptr ? Clock::now() : Clock::time_point();
  const bool changed = pass.run(context_);
  if (log_ != nullptr) log_->push_back({&pass, Clock::now() - start, changed});
  finish_step(pass.name);
  if (context_.settings.verifies && !changed && fingerprint(context_.module) != before)
    fail(Fault::internal, "{} changed the code and did not say so", pass.name);
  return changed;
}

void Pipeline::finish_step(std::string_view step) {
  context_.effects.forget();
  if (!context_.settings.verifies) return;
  verify(context_.module, step);
  if (!is_current(context_)) fail(Fault::internal, "after {}: what is kept about a variable no longer holds", step);
}

bool Pipeline::run(std::string_view name) { return run(pass_named(name)); }

void Pipeline::prepare() {
  if (context_.settings.inlines_all) inline_all();
  if (context_.settings.legalizes_hlsl) legalize_hlsl();
}

void Pipeline::optimize(std::span<const Pass* const> chosen) {
  prepare();
  for (const Pass* pass : chosen) run(*pass);
  // Stripping is a promise about the output, whichever passes are named.
  const auto promise = [&](bool is_asked, std::string_view name) {
    if (is_asked && !std::ranges::contains(chosen, &pass_named(name))) run(name);
  };
  promise(context_.settings.strips_debug, "strip-debug");
  promise(context_.settings.strips_non_semantic, "strip-non-semantic");
  promise(context_.settings.strips_unused, "strip-unused");
}

void Pipeline::optimize() {
  prepare();
  const Settings& settings = context_.settings;
  if (settings.strips_debug) run("strip-debug");
  if (settings.strips_non_semantic) run("strip-non-semantic");
  if (settings.inlines) run("inline");
  if (context_.has_many_exits) run("exits");
  run("promote");
  run("simplify");
  run("dead-code");
  run("access");
  for (uint32_t round = 0; round < max_rounds; ++round) {
    context_.wants_another_round = false;
    run("exits");
    run("promote");
    run("branches");
    run("loops");
    run("simplify");
    run("unread-memory");
    run("dead-stores");
    run("dead-code");
    if (!context_.wants_another_round) break;
  }
  if (settings.writes_access) run("access");
  run("sink");
  run("barriers");
  if (settings.strips_unused) run("strip-unused");
}

void Pipeline::inline_all() {
  context_.inlining_budget = limits::forced_growth;
  run("inline");
  require_no_calls(context_.module);
}

void Pipeline::legalize_hlsl() {
  for (uint32_t round = 0;; ++round) {
    bool changed = round > 0 && run("exits");
    changed |= run("promote");
    changed |= on_each_function<repair_operands>(context_);
    changed |= on_each_function<bypass_resource_copies>(context_);
    finish_step("repairing HLSL");
    for (const char* name : {"simplify", "unread-memory", "dead-stores", "dead-code"}) changed |= run(name);
    const Findings found = inspect_hlsl(context_.module);
    // The first round had no hints to unroll by.
    const bool is_stuck = (round > 0 && !changed) || round == max_legalizing_rounds;
    if (found.illegal.empty() && (is_stuck || !found.has_variable_offsets)) return;
    if (is_stuck) reject("cannot legalize: {}", found.illegal);
  }
}

void Pipeline::legalize() {
  for (Function* function : context_.module.functions) {
    lower_exits(context_, function);
    if (context_.module.has_temporaries) promote_temporaries(context_, function);
    widen_narrow_phis(context_.module, function);
    settle_descriptions(context_, function);
  }
  if (context_.settings.verifies) verify(context_.module, "legalizing");
}

}  // namespace hone
