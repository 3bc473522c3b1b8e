#include "api/job.h"

#include "api/specialize.h"
#include "ir/error.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "passes/hlsl.h"
#include "spirv/binary.h"
#include "spirv/census.h"
#include "spirv/reader.h"
#include "spirv/writer.h"

namespace hone {
namespace {

constexpr uint32_t known_flags = (HONE_KEEP_INTERFACE << 1) - 1;
// With one of these, the input will not do as the output.
constexpr uint32_t promising_flags = HONE_STRIP_DEBUG | HONE_STRIP_UNUSED | HONE_INFER_ACCESS | HONE_FREEZE_CONSTANTS |
                                     HONE_LEGALIZE_HLSL | HONE_INLINE_ALL | HONE_STRIP_NON_SEMANTIC;

Settings settings_of(uint32_t flags) {
  const auto has = [&](uint32_t flag) { return (flags & flag) != 0; };
  return {.for_size = has(HONE_FOR_SIZE),
          .inlines = !has(HONE_NO_INLINE),
          .strips_debug = has(HONE_STRIP_DEBUG),
          .strips_unused = has(HONE_STRIP_UNUSED | HONE_LEGALIZE_HLSL),
          .fast_math = has(HONE_FAST_MATH),
          .aliasing = has(HONE_STRICT_ALIASING) ? Aliasing::strict : Aliasing::cautious,
          .writes_access = has(HONE_INFER_ACCESS),
          .verifies = has(HONE_VERIFY),
          .makes_remarks = has(HONE_REMARKS),
          .legalizes_hlsl = has(HONE_LEGALIZE_HLSL),
          .inlines_all = has(HONE_INLINE_ALL | HONE_LEGALIZE_HLSL),
          .strips_non_semantic = has(HONE_STRIP_NON_SEMANTIC),
          .keeps_bindings = has(HONE_KEEP_BINDINGS),
          .keeps_interface = has(HONE_KEEP_INTERFACE)};
}

std::vector<const Pass*> chosen_passes(const hone_options& options) {
  if ((options.flags & ~known_flags) != 0)
    fail(Fault::invalid_options, "flags {:#x} are unknown", options.flags & ~known_flags);
  if ((options.flags & HONE_NO_INLINE) != 0 && settings_of(options.flags).inlines_all)
    fail(Fault::invalid_options, "calls cannot be both kept and all inlined");
  return parse_passes(options.passes != nullptr ? options.passes : "");
}

void send(const hone_options& options, const Remark& remark) {
  const std::string file(remark.source.file);
  const hone_message message{remark.kind == Remark::removed ? HONE_MESSAGE_REMOVED : HONE_MESSAGE_KEPT,
                             remark.text.c_str(), remark.variable.c_str(), file.c_str(), remark.source.line};
  if (options.on_message != nullptr) options.on_message(&message, options.user);
}

}  // namespace

void send(const hone_options& options, hone_message_kind kind, const char* text) {
  const hone_message message{kind, text, "", "", 0};
  if (options.on_message != nullptr) options.on_message(&message, options.user);
}

Job::Job(std::span<const std::byte> bytes, const hone_options& options)
    : options_(options),
      chosen_passes_(chosen_passes(options)),
      input_(module_words(bytes, converted_)),
      module_(input_.size()) {
  const Clock::time_point start = Clock::now();
  Specializer specializer(module_, input_, options);
  read_module(module_, input_,
              {[&](Node* node) { return specializer.settle(node); }, has(HONE_LEGALIZE_HLSL) ? forgive_hlsl : nullptr});
  specializer.finish();
  read_time_ = Clock::now() - start;
  context_.emplace(module_, settings_of(options.flags));
  if (has(HONE_VERIFY) && !has(HONE_LEGALIZE_HLSL)) verify(module_, "reading");
  if (has(HONE_PRINT_IR)) send(options_, HONE_MESSAGE_IR_BEFORE, print(module_).c_str());
}

void Job::optimize() { options_.passes == nullptr ? pipeline().optimize() : pipeline().optimize(chosen_passes_); }

std::unique_ptr<OwnedResult> Job::finish() {
  const Clock::time_point start = Clock::now();
  pipeline().legalize();
  const std::string text = has(HONE_PRINT_IR) ? print(module_) : "";  // writing takes the IR apart
  auto result = std::make_unique<OwnedResult>();
  std::vector<uint32_t>& words = result->word_storage = write_module(module_, input_.size());
  // A module that is as tight as it can be may come back larger, in hone's plainer control flow.
  if (has(HONE_FOR_SIZE) && may_return_input_ && !has(promising_flags) && options_.constant_count == 0 &&
      is_larger(words)) {
    words.assign_range(input_);
  }
  if (has(HONE_STATISTICS)) add_statistics(*result, Clock::now() - start);
  for (const Remark& remark : context_->remarks.finish()) send(options_, remark);
  if (has(HONE_PRINT_IR)) send(options_, HONE_MESSAGE_IR_AFTER, text.c_str());
  static_cast<hone_result&>(*result) = {words.data(),
                                        words.size(),
                                        result->count_storage.data(),
                                        result->count_storage.size(),
                                        result->phase_storage.data(),
                                        result->phase_storage.size(),
                                        result->pass_storage.c_str()};
  return result;
}

// Lines and descriptions that inlining has multiplied are no reason to give up smaller code.
bool Job::is_larger(std::span<const uint32_t> output) const {
  if (output.size() <= input_.size()) return false;
  return module_.locations.size() == 1 || count_instructions(output) >= count_instructions(input_);
}

void Job::add_statistics(OwnedResult& result, std::chrono::nanoseconds write_time) const {
  const Census before = take_census(input_), after = take_census(result.word_storage);
  for (size_t i = 0; i < before.size(); ++i)
    result.count_storage.push_back({before[i].name, before[i].count, after[i].count});

  std::vector<hone_phase>& phases = result.phase_storage;
  const auto add = [&](const char* name, std::chrono::nanoseconds time, bool changed) {
    auto phase = std::ranges::find(phases, name, &hone_phase::name);
    if (phase == phases.end()) phase = phases.insert(phase, {name, 0, 0, 0});
    phase->nanoseconds += static_cast<uint64_t>(time.count());
    phase->runs += 1;
    phase->changes += changed ? 1 : 0;
  };
  add("read", read_time_, false);
  for (const PassRun& run : runs_) {
    add(run.pass->name, run.time, run.changed);
    (result.pass_storage += result.pass_storage.empty() ? "" : ",") += run.pass->name;
  }
  add("write", write_time, false);
}

}  // namespace hone
