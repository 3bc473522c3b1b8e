// Takes a program through glslang, the optimizer, the validator and hone-check's device runs.
#include "trial.h"

#include <unistd.h>

#include <array>
#include <format>
#include <set>

#include "../../tools/check/supervisor.h"
#include "../../tools/cli/failure.h"
#include "../../tools/cli/files.h"
#include "generator.h"
#include "isolate.h"

namespace hone::random {
namespace {

constexpr uint32_t runs_per_program = 6;

struct Flag {
  uint32_t bit;
  std::string_view option;
  uint32_t percent;
};

// The programs' floats are exact, so not even --fast-math may change a result.
constexpr auto flags = std::to_array<Flag>({
    {HONE_VERIFY, "--verify", 100},
    {HONE_FOR_SIZE, "-Os", 20},
    {HONE_NO_INLINE, "--no-inline", 20},
    {HONE_FAST_MATH, "--fast-math", 10},
    {HONE_STRICT_ALIASING, "--strict-aliasing", 10},
    {HONE_INFER_ACCESS, "--infer-access", 10},
    {HONE_STRIP_DEBUG, "--strip-debug", 5},
    {HONE_STRIP_UNUSED, "--strip-unused", 5},
    {HONE_FREEZE_CONSTANTS, "--freeze-spec-const", 30},
    {HONE_REMARKS, "--remarks", 5},
});

constexpr auto preparations = std::to_array<std::string_view>({
    "-O",
    "--ssa-rewrite",
    "--scalar-replacement --ssa-rewrite --merge-blocks",
    "--merge-return --inline-entry-points-exhaustive --ssa-rewrite --eliminate-dead-branches --merge-blocks",
});

Words run_optimizer(Optimizer optimizer, const Words& module, uint32_t vulkan_minor, std::string_view spirv_opt_passes,
                    uint32_t hone_flags) {
  return isolate([&]() -> Words {
    if (optimizer == Optimizer::spirv_opt) return run_spirv_opt(module, vulkan_minor, spirv_opt_passes);
    const OptimizeResult result = optimize(std::span(module), {.flags = hone_flags});
    if (!result) throw Rejected(std::string(result.error()));
    return {std::from_range, result.words()};
  });
}

// A fault in the preparation is not what this trial is looking for, so the module then goes on as it is.
Words prepare(const Trial& trial, const Words& module) {
  if (trial.preparer == Optimizer::none) return module;
  try {
    const uint32_t hone_flags = (trial.flags & HONE_NO_INLINE) != 0 ? HONE_FOR_SIZE : HONE_NO_INLINE;
    Words prepared = run_optimizer(trial.preparer, module, trial.vulkan_minor, trial.spirv_opt_passes, hone_flags);
    validate(prepared, trial.vulkan_minor);
    return prepared;
  } catch (const Rejected&) {
    if (trial.preparer == Optimizer::hone) throw;
    return module;
  }
}

// SPIR-V lets a driver take variables as disjoint unless they are Aliased, and a NonWritable one as
// constant. hone assumes neither, so the copy that runs denies the driver both.
Words with_aliasing_declared(const Words& module) {
  using spv::Decoration;
  constexpr size_t header_words = 5;
  Words result(module.begin(), module.begin() + header_words);
  std::set<uint32_t> restricted;
  std::set<uint32_t> bound;
  size_t last_decoration = 0;
  for (size_t at = header_words; at < module.size(); at += module[at] >> spv::WordCountShift) {
    const std::span instruction(&module[at], module[at] >> spv::WordCountShift);
    const spv::Op opcode{instruction[0] & spv::OpCodeMask};
    if (opcode == spv::Op::OpDecorate || opcode == spv::Op::OpMemberDecorate) {
      const Decoration decoration{instruction[opcode == spv::Op::OpDecorate ? 2 : 3]};
      if (decoration == Decoration::NonWritable) continue;
      if (decoration == Decoration::Restrict) restricted.insert(instruction[1]);
      if (decoration == Decoration::Binding) bound.insert(instruction[1]);
      last_decoration = result.size();
    }
    result.append_range(instruction);
  }
  for (const uint32_t variable : bound) {
    if (restricted.contains(variable)) continue;
    result.insert(
        result.begin() + static_cast<ptrdiff_t>(last_decoration),
        {3 << spv::WordCountShift | check::word(spv::Op::OpDecorate), variable, check::word(Decoration::Aliased)});
  }
  return result;
}

void write(const std::filesystem::path& path, const auto& contents) {
  cli::write_file(path, std::as_bytes(std::span(contents)));
}

// hone-check excuses differences that a race, rounding or an undefined value could explain. These
// programs have none of those, so an excuse is a difference too.
Finding finding_of(const check::Result& result) {
  const auto says = [&](std::string_view text) { return result.detail.contains(text); };
  if (result.verdict == check::Verdict::NoDevice || result.verdict == check::Verdict::BadInput) {
    throw std::runtime_error(result.detail);
  }
  if (result.verdict == check::Verdict::Different || says("rounding") || says("depends on")) return Finding::different;
  if (result.verdict == check::Verdict::Same) return Finding::same;
  return says("the output") ? Finding::stops_driver : Finding::no_verdict;
}

struct TemporaryFolder {
  std::filesystem::path path = (std::filesystem::temp_directory_path() / "hone-random-XXXXXX");

  TemporaryFolder() {
    std::string name = path;
    if (mkdtemp(name.data()) == nullptr) throw cli::system_failure(name, "create the folder");
    path = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

// The comments that tell the shader tests how to repeat the trial.
std::string directives(const Attempt& attempt, std::string_view comment, bool is_source) {
  const Trial& trial = attempt.trial;
  std::string text = std::format("{} Seed {}, {}: {}\n", comment, trial.seed, name_of(attempt.finding),
                                 attempt.detail.substr(0, attempt.detail.find('\n')));
  text += std::format("{} env: vulkan1.{}\n{} flags:", comment, trial.vulkan_minor, comment);
  for (const Flag& flag : flags) {
    if ((trial.flags & flag.bit) != 0) text += std::format(" {}", flag.option);
  }
  text += '\n';
  if (is_source && trial.debug_info != DebugInfo::none) {
    text += std::format("{} compile: {}\n", comment, trial.debug_info == DebugInfo::lines ? "-g" : "-gV");
  }
  if (trial.aliases) text += std::format("{} alias\n", comment);
  return text;
}

}  // namespace

Trial plan_trial(uint64_t seed, Optimizer subject) {
  Dice dice(~seed);
  Trial trial{.seed = seed, .subject = subject};
  trial.vulkan_minor = dice.pick(std::array{0U, 1U, 2U, 3U, 3U});
  if (dice.percent(12)) trial.debug_info = dice.percent(50) ? DebugInfo::lines : DebugInfo::full;
  if (dice.percent(30)) trial.preparer = dice.percent(70) ? Optimizer::spirv_opt : Optimizer::hone;
  trial.spirv_opt_passes = dice.pick(preparations);
  for (const Flag& flag : flags) trial.flags |= dice.percent(flag.percent) ? flag.bit : 0;
  trial.aliases = (trial.flags & HONE_STRICT_ALIASING) == 0 && dice.percent(50);
  if (subject != Optimizer::hone) trial.preparer = Optimizer::none;
  return trial;
}

std::string_view name_of(Finding finding) {
  static constexpr std::array names{"same",           "no verdict",       "bad program", "the optimizer failed",
                                    "invalid output", "stops the driver", "different"};
  return names.at(static_cast<size_t>(finding));
}

Attempt build(const Trial& trial, std::string source) {
  Attempt attempt{trial, std::move(source)};
  Finding blame = Finding::bad_program;
  try {
    const Words compiled = compile(attempt.source, trial.vulkan_minor, trial.debug_info);
    blame = Finding::no_verdict;  // glslang has accepted the program, and made an invalid module of it
    validate(compiled, trial.vulkan_minor);
    blame = Finding::failed;
    attempt.input = prepare(trial, compiled);
    attempt.output = run_optimizer(trial.subject, attempt.input, trial.vulkan_minor, "-O", trial.flags);
    blame = Finding::invalid;
    validate(attempt.output, trial.vulkan_minor);
  } catch (const Rejected& rejected) {
    attempt.finding = blame;
    attempt.detail = rejected.what();
  }
  return attempt;
}

void run_on_device(std::span<Attempt> attempts, uint32_t jobs, const std::string& device) {
  const TemporaryFolder folder;
  // hone-check takes these two for a whole batch. It gives the input the values that freezing bakes in.
  constexpr uint32_t frozen = HONE_FREEZE_CONSTANTS;
  for (const auto& [aliases, freezing] : {std::pair{false, 0U}, {true, 0U}, {false, frozen}, {true, frozen}}) {
    std::vector<Attempt*> chosen;
    std::vector<check::Job> pairs;
    for (Attempt& attempt : attempts) {
      if (attempt.finding != Finding::same || attempt.trial.aliases != aliases) continue;
      if ((attempt.trial.flags & frozen) != freezing) continue;
      const std::string stem = folder.path / std::to_string(attempt.trial.seed);
      chosen.push_back(&attempt);
      pairs.push_back({stem + ".in.spv", stem + ".out.spv"});
      write(stem + ".in.spv", with_aliasing_declared(attempt.input));
      write(stem + ".out.spv", with_aliasing_declared(attempt.output));
    }
    const check::Settings settings{.optimizer = {.flags = freezing},
                                   .device = device,
                                   .aliasing = aliases ? check::Aliasing::Shared : check::Aliasing::Separate,
                                   .seeds = runs_per_program};
    check::supervise(pairs, settings, jobs, [&](const check::Job& job, const check::Result& result) {
      Attempt& attempt = *chosen[&job - pairs.data()];
      attempt.finding = finding_of(result);
      attempt.detail = result.detail;
      return true;
    });
  }
}

std::filesystem::path save(const Attempt& attempt, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  const std::string stem = folder / std::format("seed_{}", attempt.trial.seed);
  write(stem + ".comp", directives(attempt, "//", true) + attempt.source);
  if (!attempt.input.empty()) write(stem + ".in.spv", attempt.input);
  if (!attempt.output.empty()) write(stem + ".out.spv", attempt.output);
  if (attempt.trial.preparer == Optimizer::none || attempt.input.empty()) return stem + ".comp";
  write(stem + ".spvasm", directives(attempt, ";", false) + disassemble(attempt.input));
  return stem + ".spvasm";
}

}  // namespace hone::random
