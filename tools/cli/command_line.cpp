// One table gives each option's spelling, help and effect; getopt_long does the parsing.
//
// Builds start one process a shader, and a parser that builds objects for its options adds a fifth
// to the cost of an empty process. This table is constant data.
#include "command_line.h"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "config_file.h"
#include "failure.h"
#include "spirv_opt.h"
#include "values.h"

namespace hone::cli {
namespace {

struct Option {
  char letter;       // or 0
  const char* name;  // or null
  int argument;      // getopt's no_argument, required_argument or optional_argument
  const char* synopsis;
  const char* help;
  void (*apply)(CommandLine& command, const char* value);
};

template <hone_flag flag>
void set_flag(CommandLine& command, const char*) {
  command.settings.library.flags |= flag;
}

template <Action action>
void set_action(CommandLine& command, const char*) {
  command.action = action;
}

template <hone_flag flag, Format Settings::* format>
void set_report(CommandLine& command, const char* value) {
  const std::string_view name = value ? value : "text";
  if (name != "text" && name != "json")
    throw usage_failure(std::format("unknown format '{}': use 'text' or 'json'", name));
  command.settings.*format = name == "json" ? Format::json : Format::text;
  command.settings.library.flags |= flag;
}

void set_output(CommandLine& command, const char* value) {
  if (command.output) throw usage_failure("more than one output");
  if (*value == '\0') throw usage_failure("the output's name is empty");
  command.output = value;
}

void set_jobs(CommandLine& command, const char* value) {
  constexpr unsigned max_jobs = 1024;
  const char* end = value + std::strlen(value);
  command.jobs = 0;
  if (std::from_chars(value, end, command.jobs).ptr != end || command.jobs == 0 || command.jobs > max_jobs) {
    throw usage_failure(std::format("the number of jobs '{}' is not from 1 to {}", value, max_jobs));
  }
}

// The suffix keeps `--report in.spv` from replacing a module.
void set_page(CommandLine& command, const char* value) {
  if (!std::string_view(value).ends_with(".html"))
    throw usage_failure(std::format("the report '{}' must end in .html", value));
  command.report = value;
}

// The last level wins, as with compilers.
void set_level(CommandLine& command, const char* value) {
  if (value && std::string_view(value) != "s")
    throw usage_failure(std::format("unknown level '-O{}': use -O or -Os", value));
  uint32_t& flags = command.settings.library.flags;
  flags = value ? flags | HONE_FOR_SIZE : flags & ~uint32_t{HONE_FOR_SIZE};
}

void set_passes(CommandLine& command, const char* value) { command.settings.library.passes = value; }

void set_validate(CommandLine& command, const char*) { command.settings.validate = true; }

void add_constant(CommandLine& command, const char* value) {
  command.settings.library.constants.push_back(parse_constant(value, '='));
}

void set_on_unknown(CommandLine& command, const char* value) {
  const std::string_view name = value;
  if (name != "fail" && name != "copy")
    throw usage_failure(std::format("unknown --on-unknown={}: use 'fail' or 'copy'", name));
  command.settings.copies_unknown = name == "copy";
}

void set_emulation(CommandLine& command, const char* value) {
  const std::string_view kind = value ? value : "";
  if (value && kind != "clip" && kind != "cull")
    throw usage_failure(std::format("unknown distance '{}': use 'clip' or 'cull'", kind));
  if (kind != "cull") command.settings.link.emulate |= HONE_EMULATE_CLIP;
  if (kind != "clip") command.settings.link.emulate |= HONE_EMULATE_CULL;
}

void set_max_locations(CommandLine& command, const char* value) {
  uint32_t& count = command.settings.link.max_locations;
  const auto [end, error] = std::from_chars(value, value + std::strlen(value), count);
  if (error != std::errc() || *end != '\0' || count == 0)
    throw usage_failure(std::format("'{}' is no number of locations", value));
}

constexpr auto options = std::to_array<Option>({
    {'o', "output", required_argument, "-o, --output=FILE", "write the module to FILE, which may be the input",
     set_output},
    {'j', "jobs", required_argument, "-j, --jobs=N", "optimize N modules of a batch at once; the default is one a core",
     set_jobs},
    {'O', nullptr, optional_argument, "-O, -Os", "optimize for speed (the default), or for size", set_level},
    {0, "no-inline", no_argument, "--no-inline", "keep every call", set_flag<HONE_NO_INLINE>},
    {0, "fast-math", no_argument, "--fast-math", "allow float algebra that changes rounding, NaNs and zeros",
     set_flag<HONE_FAST_MATH>},
    {0, "strict-aliasing", no_argument, "--strict-aliasing", "take bindings as disjoint unless both are Aliased",
     set_flag<HONE_STRICT_ALIASING>},
    {0, "infer-access", no_argument, "--infer-access", "write NonWritable and NonReadable where they hold",
     set_flag<HONE_INFER_ACCESS>},
    {0, "strip-debug", no_argument, "--strip-debug", "drop names, source, lines and debug instructions",
     set_flag<HONE_STRIP_DEBUG>},
    {0, "strip-unused", no_argument, "--strip-unused", "drop the resources and inputs that nothing uses",
     set_flag<HONE_STRIP_UNUSED>},
    {0, "specialize", required_argument, "--specialize ID=VALUE",
     "bake in a specialization constant, by id or name; repeatable", add_constant},
    {0, "legalize-hlsl", no_argument, "--legalize-hlsl", "make valid what HLSL front ends emit",
     set_flag<HONE_LEGALIZE_HLSL>},
    {0, "on-unknown", required_argument, "--on-unknown=copy",
     "copy a module that is newer than hone, in place of failing", set_on_unknown},
    {0, "emulate-clip-cull", optional_argument, "--emulate-clip-cull",
     "for link: carry the distances in a varying; =clip or =cull for one kind", set_emulation},
    {0, "max-locations", required_argument, "--max-locations=N", "for link: keep that varying below location N",
     set_max_locations},
    {0, "passes", required_argument, "--passes=LIST", "run these comma-separated passes only; --passes= runs none",
     set_passes},
    {0, "validate", no_argument, "--validate", "check the input and the output with SPIRV-Tools", set_validate},
    {0, "verify", no_argument, "--verify", "check the IR after each pass", set_flag<HONE_VERIFY>},
    {0, "print-ir", no_argument, "--print-ir", "print the IR before and after", set_flag<HONE_PRINT_IR>},
    {0, "remarks", optional_argument, "--remarks[=json]", "explain the memory accesses removed and kept",
     set_report<HONE_REMARKS, &Settings::remarks>},
    {0, "stats", optional_argument, "--stats[=json]", "print counts before and after, and the time of each phase",
     set_report<HONE_STATISTICS, &Settings::statistics>},
    {0, "report", required_argument, "--report=FILE.html", "write a page of sizes, remarks, source and IR", set_page},
    {'h', "help", no_argument, "-h, --help", "print this text", set_action<Action::help>},
    {0, "version", no_argument, "--version", "print the version", set_action<Action::version>},
});

// What getopt_long returns, besides letters.
constexpr int operand_code = 1;
constexpr int first_name_code = 256;
constexpr int first_foreign_code = first_name_code + int(options.size());

int code_of(const Option& row) { return row.letter ? row.letter : first_name_code + int(&row - options.data()); }

void add_input(CommandLine& command, const char* name) {
  if (*name == '\0') throw usage_failure("an input's name is empty");
  command.inputs.emplace_back(name);
}

void apply(CommandLine& command, int code, const char* value) {
  if (code == operand_code) {
    add_input(command, value);
  } else if (code >= first_foreign_code) {
    const ForeignFlag& flag = spirv_opt_flags()[code - first_foreign_code];
    flag.apply(command, flag, value);
  } else if (const auto* row = std::ranges::find(options, code, code_of); row != options.end()) {
    row->apply(command, value);
  } else {
    throw usage_failure("");
  }
}

}  // namespace

CommandLine parse_options(std::span<char*> given) {
  Arguments arguments = expand_config_files(given);
  std::vector<char*>& words = arguments.words;
  const std::span<const ForeignFlag> foreign = spirv_opt_flags();
  std::string letters = "-";  // options may follow operands, whatever POSIXLY_CORRECT says
  std::vector<option> names(options.size() + foreign.size() + 1);
  auto next_name = names.begin();
  for (const Option& row : options) {
    if (row.letter) letters.append(1, row.letter).append(row.argument, ':');
    if (row.name) *next_name++ = {row.name, row.argument, nullptr, code_of(row)};
  }
  for (int code = first_foreign_code; const ForeignFlag& flag : foreign)
    *next_name++ = {flag.name, flag.argument, nullptr, code++};

  CommandLine command;
  for (;;) {
    const char* origin = size_t(optind) < words.size() ? arguments.origins[optind] : nullptr;
    std::string speaker = origin ? std::format("hone: {}", origin) : "hone";
    words[0] = speaker.data();  // getopt_long starts its own messages with this
    const int code = getopt_long(int(words.size()), words.data(), letters.c_str(), names.data(), nullptr);
    if (code == -1) break;
    try {
      apply(command, code, optarg);
    } catch (Failure& failure) {
      if (origin && !failure.message.empty()) failure.message = std::format("{}: {}", origin, failure.message);
      throw;
    }
  }
  for (const char* operand : std::span(words).subspan(optind)) add_input(command, operand);
  return command;
}

CommandLine parse_command_line(std::span<char*> arguments) {
  CommandLine command = parse_options(arguments);
  if (command.action != Action::optimize) return command;

  if (command.settings.link.emulate != 0 || command.settings.link.max_locations != 0)
    throw usage_failure("--emulate-clip-cull and --max-locations are options of 'hone link'");
  if (command.inputs.empty()) throw usage_failure("no input: name a SPIR-V file, or '-' for standard input");
  if (command.inputs.size() > 1 && command.output && !command.output->ends_with('/')) {
    throw usage_failure(
        std::format("more than one input: '{}' and '{}'; {}", command.inputs[0], command.inputs[1], batch_hint));
  }
  const bool reports = command.settings.library.flags & (HONE_PRINT_IR | HONE_REMARKS | HONE_STATISTICS);
  if (!command.output && !reports && !command.report)
    throw usage_failure("no output: add -o FILE, '-o DIR/' for a batch, or '-o -' for standard output");
  return command;
}

std::string help_text() {
  std::string text =
      "Optimizes a Vulkan SPIR-V module.\n\n"
      "usage: hone [OPTION...] IN.spv -o OUT.spv            '-' is standard input or output\n"
      "       hone [OPTION...] IN... -o DIR/                a batch of files and folders, on every core\n"
      "       hone link [OPTION...] STAGE.spv... -o FOLDER  optimize across the stages of a graphics pipeline\n"
      "       hone run [OPTION...] -- COMMAND               optimize a program's shaders; see 'hone run --help'\n"
      "       hone check [OPTION...] IN.spv [OUT.spv]       compare before and after; see 'hone check --help'\n\n"
      "options:\n";
  const auto add_row = [&](const char* name, const char* help) { text += std::format("  {:<22} {}\n", name, help); };
  for (const Option& row : options) add_row(row.synopsis, row.help);
  text += "\nspirv-opt's flags are accepted too, or refused by name.\n\npasses:\n";
  for (size_t index = 0; hone_pass_name(index); ++index) add_row(hone_pass_name(index), hone_pass_description(index));
  return text + "\nexit status: 0 on success, 1 for bad input or a failed write, 2 for a wrong command line\n";
}

}  // namespace hone::cli
