// A flag that promises something of the output is done or refused by name. One that names an optimizing
// pass asks for part of what hone does anyway, and one that tunes the validator has nothing to tune.
#include "spirv_opt.h"

#include <getopt.h>

#include <algorithm>

#include "failure.h"
#include "values.h"

namespace hone::cli {
namespace {

struct Environment {
  std::string_view name;
  uint32_t minor_version;  // of the newest SPIR-V that it takes
};

constexpr Environment environments[] = {
    {"vulkan1.0", 0}, {"vulkan1.1", 3}, {"vulkan1.1spv1.4", 4}, {"vulkan1.2", 5}, {"vulkan1.3", 6}, {"vulkan1.4", 6},
    {"spv1.0", 0},    {"spv1.1", 1},    {"spv1.2", 2},          {"spv1.3", 3},    {"spv1.4", 4},    {"spv1.5", 5},
    {"spv1.6", 6},    {"opengl4.0", 0}, {"opengl4.1", 0},       {"opengl4.2", 0}, {"opengl4.3", 0}, {"opengl4.5", 0}};

void accept(CommandLine&, const ForeignFlag&, const char*) {}

void refuse(CommandLine&, const ForeignFlag& flag, const char*) {
  throw usage_failure(std::format("hone does not do spirv-opt's --{}: run spirv-opt for that step", flag.name));
}

template <uint32_t set, uint32_t cleared = 0>
void set_flags(CommandLine& command, const ForeignFlag&, const char*) {
  command.settings.library.flags = (command.settings.library.flags & ~cleared) | set;
}

void report_times(CommandLine& command, const ForeignFlag&, const char*) {
  command.settings.statistics = Format::text;
  command.settings.library.flags |= HONE_STATISTICS;
}

void set_environment(CommandLine& command, const ForeignFlag&, const char* name) {
  const Environment* found = std::ranges::find(environments, std::string_view(name), &Environment::name);
  if (found == std::end(environments)) {
    throw usage_failure(std::format("--target-env={} is not supported: use vulkan1.N, spv1.N or opengl4.N", name));
  }
  command.settings.newest_minor_version = found->minor_version;
}

void set_id_bound(CommandLine& command, const ForeignFlag&, const char* bound) {
  command.settings.largest_id_bound = parse_number(bound);
}

// As in spirv-opt, an id that the module lacks is passed over, and so are values that come after freezing.
void set_defaults(CommandLine& command, const ForeignFlag&, const char* list) {
  OptimizeOptions& library = command.settings.library;
  for (const std::string_view pair : split_words(list)) {
    hone_constant constant = parse_constant(pair, ':');
    // Taken as a name, a mistyped id would be passed over too.
    if (constant.name) throw usage_failure(std::format("the id in {:?} is not a number", pair));
    constant.flags = HONE_CONSTANT_DEFAULT | HONE_CONSTANT_OPTIONAL;
    if ((library.flags & HONE_FREEZE_CONSTANTS) == 0) library.constants.push_back(constant);
  }
}

constexpr int none = no_argument, optional = optional_argument, required = required_argument;

constexpr ForeignFlag flags[] = {
    {"O", none, set_flags<0, HONE_FOR_SIZE>},
    {"Os", none, set_flags<HONE_FOR_SIZE>},
    {"target-env", required, set_environment},
    {"max-id-bound", required, set_id_bound},
    {"set-spec-const-default-value", required, set_defaults},
    {"freeze-spec-const", none, set_flags<HONE_FREEZE_CONSTANTS>},
    {"strip-nonsemantic", none, set_flags<HONE_STRIP_NON_SEMANTIC>},
    {"strip-reflect", none, set_flags<HONE_STRIP_NON_SEMANTIC>},
    {"eliminate-dead-code-aggressive", none, set_flags<HONE_STRIP_UNUSED>},
    {"eliminate-dead-variables", none, set_flags<HONE_STRIP_UNUSED>},
    {"preserve-bindings", none, set_flags<HONE_KEEP_BINDINGS>},
    {"preserve-interface", none, set_flags<HONE_KEEP_INTERFACE>},
    {"inline-entry-points-exhaustive", none, set_flags<HONE_INLINE_ALL>},
    {"inline-entry-points-opaque", none, set_flags<HONE_INLINE_ALL>},
    {"remove-dont-inline", none, set_flags<HONE_INLINE_ALL>},
    {"fix-func-call-param", none, set_flags<HONE_INLINE_ALL>},
    {"fix-storage-class", none, set_flags<HONE_LEGALIZE_HLSL>},
    {"interpolate-fixup", none, set_flags<HONE_LEGALIZE_HLSL>},
    {"print-all", none, set_flags<HONE_PRINT_IR>},
    {"time-report", none, report_times},

    // True of all that hone writes.
    {"compact-ids", none, accept},
    {"flatten-decorations", none, accept},
    {"fold-spec-const-op-composite", none, accept},
    {"preserve-spec-constants", none, accept},
    {"workaround-1209", none, accept},

    // For the validator.
    {"before-hlsl-legalization", none, accept},
    {"relax-block-layout", none, accept},
    {"relax-logical-pointer", none, accept},
    {"relax-struct-store", none, accept},
    {"scalar-block-layout", none, accept},
    {"skip-block-layout", none, accept},
    {"skip-validation", none, accept},
    {"uniform-buffer-standard-layout", none, accept},
    {"validate-after-all", none, accept},
    {"workgroup-scalar-block-layout", none, accept},

    // Optimizing passes.
    {"canonicalize-ids", none, accept},
    {"ccp", none, accept},
    {"cfg-cleanup", none, accept},
    {"code-sink", none, accept},
    {"combine-access-chains", none, accept},
    {"convert-local-access-chains", none, accept},
    {"copy-propagate-arrays", none, accept},
    {"eliminate-dead-branches", none, accept},
    {"eliminate-dead-const", none, accept},
    {"eliminate-dead-functions", none, accept},
    {"eliminate-dead-inserts", none, accept},
    {"eliminate-insert-extract", none, accept},
    {"eliminate-local-multi-store", none, accept},
    {"eliminate-local-single-block", none, accept},
    {"eliminate-local-single-store", none, accept},
    {"if-conversion", none, accept},
    {"local-redundancy-elimination", none, accept},
    {"loop-fission", optional, accept},
    {"loop-fusion", optional, accept},
    {"loop-invariant-code-motion", none, accept},
    {"loop-peeling", none, accept},
    {"loop-peeling-threshold", optional, accept},
    {"loop-unroll", none, accept},
    {"loop-unroll-partial", optional, accept},
    {"loop-unswitch", none, accept},
    {"merge-blocks", none, accept},
    {"merge-return", none, accept},
    {"private-to-local", none, accept},
    {"reduce-load-size", optional, accept},
    {"redundancy-elimination", none, accept},
    {"remove-duplicates", none, accept},
    {"scalar-replacement", optional, accept},
    {"simplify-instructions", none, accept},
    {"ssa-rewrite", none, accept},
    {"strength-reduction", none, accept},
    {"unify-const", none, accept},
    {"vector-dce", none, accept},
    {"wrap-opkill", none, accept},

    // Changes to the interface, to types or to behaviour.
    {"amd-ext-to-khr", optional, refuse},
    {"convert-relaxed-to-half", optional, refuse},
    {"convert-to-sampled-image", optional, refuse},
    {"descriptor-array-scalar-replacement", optional, refuse},
    {"descriptor-composite-scalar-replacement", optional, refuse},
    {"descriptor-scalar-replacement", optional, refuse},
    {"eliminate-dead-input-components", optional, refuse},
    {"eliminate-dead-members", optional, refuse},
    {"graphics-robust-access", optional, refuse},
    {"legalize-multidim-array", optional, refuse},
    {"modify-maximal-reconvergence", optional, refuse},
    {"relax-float-ops", optional, refuse},
    {"remove-unused-interface-variables", optional, refuse},
    {"replace-desc-array-access-using-var-index", optional, refuse},
    {"replace-invalid-opcode", optional, refuse},
    {"resolve-binding-conflicts", optional, refuse},
    {"split-combined-image-sampler", optional, refuse},
    {"spread-volatile-semantics", optional, refuse},
    {"struct-packing", optional, refuse},
    {"switch-descriptorset", optional, refuse},
    {"trim-capabilities", optional, refuse},
    {"upgrade-memory-model", optional, refuse},
};

}  // namespace

std::span<const ForeignFlag> spirv_opt_flags() { return flags; }

}  // namespace hone::cli
