// Read, validate, optimize, validate, write: the output is touched last, when all else has succeeded.
#include "optimize.h"

#include "failure.h"
#include "files.h"
#include "sibling.h"

namespace hone::cli {
namespace {

bool starts_with_magic_number(std::span<const std::byte> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return text.starts_with("\x03\x02\x23\x07") || text.starts_with("\x07\x23\x02\x03");
}

void validate(std::span<const std::byte> module, std::string_view name, std::string_view verdict) {
  const SiblingResult validator = run_sibling("hone-validate", module);
  if (validator.succeeded) return;
  const std::string_view cause = validator.output;
  throw file_failure(name, std::format("{}: {}", verdict, cause.substr(0, cause.find_last_not_of('\n') + 1)));
}

// Those of `--target-env` and `--max-id-bound`.
void check_limits(std::span<const uint32_t> output, const Settings& settings, std::string_view name) {
  const uint32_t minor_version = output[1] >> 8 & 0xFF, bound = output[3];
  if (minor_version > settings.newest_minor_version) {
    throw file_failure(name, std::format("the module is SPIR-V 1.{}, and --target-env allows 1.{} at most",
                                         minor_version, settings.newest_minor_version));
  }
  if (bound > settings.largest_id_bound) {
    throw file_failure(name, std::format("the output's id bound would be {}, past --max-id-bound={}", bound,
                                         settings.largest_id_bound));
  }
}

bool input_may_be_invalid(const Settings& settings) { return (settings.library.flags & HONE_LEGALIZE_HLSL) != 0; }

// A copy would run with other constants than were asked for, or not at all.
bool may_copy(const Settings& settings) {
  return settings.copies_unknown && settings.library.constants.empty() &&
         (settings.library.flags & (HONE_FREEZE_CONSTANTS | HONE_LEGALIZE_HLSL)) == 0;
}

}  // namespace

void check_input(std::span<const std::byte> module, std::string_view name, const Settings& settings) {
  // The library says more than the validator about what is not SPIR-V at all.
  if (settings.validate && !input_may_be_invalid(settings) && starts_with_magic_number(module))
    validate(module, name, "invalid SPIR-V");
}

void check_output(std::span<const uint32_t> module, std::string_view name, const Settings& settings) {
  check_limits(module, settings, name);
  if (!settings.validate) return;
  const char* culprit = input_may_be_invalid(settings) ? "the front end or in hone" : "hone";
  validate(std::as_bytes(module), name, std::format("the output is invalid, which is a fault in {}", culprit));
}

Outcome optimize_file(const std::string& input, const std::optional<std::string>& output, const Settings& settings) {
  const std::string_view name = input_name(input);
  std::vector<std::byte> module = read_file(input);
  check_input(module, name, settings);

  std::vector<Message> messages;
  OptimizeOptions options = settings.library;
  options.on_message = [&](const hone_message& message) {
    messages.push_back({message.kind, message.text, message.variable, message.file, message.line});
  };
  OptimizeResult result = optimize(module, options);
  if (result.status() == HONE_INVALID_OPTIONS) throw usage_failure(std::string(result.error()));
  if (result.status() == HONE_UNKNOWN_FEATURE && may_copy(settings)) {
    if (output) write_file(*output, module);
    std::string warning = std::format("{}: copied unchanged: {}", name, result.error());
    return {std::string(name), std::move(result), {}, std::move(module), std::move(warning)};
  }
  if (!result) throw file_failure(name, result.error());
  check_output(result.words(), name, settings);
  if (output) write_file(*output, result.bytes());
  return {std::string(name), std::move(result), std::move(messages), std::move(module)};
}

}  // namespace hone::cli
