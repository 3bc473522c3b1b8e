// Parses the checker's own options, and hands the rest to the optimizer's parser.
#include "arguments.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <thread>

#include "../cli/command_line.h"
#include "../cli/failure.h"
#include "../cli/files.h"

namespace hone::check {
namespace {

OptimizeOptions parse_optimizer_options(std::vector<std::string> options) {
  // That parser wants an input and an output, and refuses a second output.
  options.insert(options.begin(), {"hone", "-", "-o", "-"});
  std::vector<char*> pointers;
  pointers.reserve(options.size());
  for (std::string& option : options) pointers.push_back(option.data());
  const cli::CommandLine command = cli::parse_command_line(pointers);
  constexpr uint32_t reports = HONE_REMARKS | HONE_PRINT_IR | HONE_STATISTICS;
  if (command.action != cli::Action::optimize || command.inputs.size() != 1 || command.report ||
      (command.settings.library.flags & reports) != 0) {
    throw cli::Failure{cli::exit_usage,
                       "it takes one or two paths, and only those options of hone that change the module"};
  }
  return command.settings.library;
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, char** values) {
  Arguments arguments{.workers = std::max(std::thread::hardware_concurrency(), 1U)};
  Settings& settings = arguments.settings;
  CLI::App app("Runs modules before and after optimization on a Vulkan device, and compares what they write.",
               "hone check");
  app.footer(
      "With one path, hone optimizes first and takes its usual options, such as -Os or --passes=LIST.\n"
      "Exit status: 0 same, 3 different, 4 cannot tell, 1 bad input, 2 bad command line.");
  app.allow_extras();
  std::optional<std::string> passes;
  app.add_option("PATHS", arguments.paths, "IN [OUT]: the original module and the optimized one, or folders of them")
      ->required();
  app.add_option("--linked", arguments.linked, "the folder that 'hone link' wrote; PATHS are the stages that it took");
  const std::map<std::string, Topology> topologies{
      {"points", Topology::Points}, {"lines", Topology::Lines}, {"triangles", Topology::Triangles}};
  app.add_option_function<std::string>(
         "--topology", [&](const std::string& name) { settings.topology = topologies.at(name); },
         "what a linked vertex and fragment stage draw (default: triangles)")
      ->check(CLI::IsMember(topologies));
  app.add_option("--seeds", settings.seeds, "runs for each module")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  app.add_option("--timeout", settings.timeout, "seconds for one compilation or run")
      ->check(CLI::Range(0.001, 1e6))
      ->capture_default_str();
  app.add_option("--device", settings.device, "an index or a part of a name (default: lavapipe)");
  app.add_flag_callback(
      "--alias", [&] { settings.aliasing = Aliasing::Shared; }, "bind all storage buffers to the same memory");
  app.add_option("-j,--jobs", arguments.workers, "modules to check at once (default: one for each core)")
      ->check(CLI::Range(1, 256));
  // Declared here so that their values are not taken for paths.
  app.add_option("--passes", passes)->group("");
  std::vector<std::string> forwarded;
  for (const std::string name : {"--specialize", "--set-spec-const-default-value"}) {
    app.add_option_function<std::string>(
           name, [&, name](const std::string& value) { forwarded.insert(forwarded.end(), {name, value}); })
        ->trigger_on_parse()
        ->group("");
  }
  // CLI11 reads "--passes=" as a lack of a value.
  std::vector<std::string> reversed;
  for (const std::string_view value : std::span(values, count).subspan(1)) {
    if (value == "--passes=") {
      passes = "";
    } else {
      reversed.emplace(reversed.begin(), value);
    }
  }
  try {
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    cli::print(STDOUT_FILENO, app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw cli::Failure{cli::exit_usage, error.what()};
  }
  forwarded.append_range(app.remaining());
  settings.optimizer = parse_optimizer_options(std::move(forwarded));
  settings.optimizer.passes = passes;
  if (!arguments.linked && arguments.paths.size() > 2)
    throw cli::Failure{cli::exit_usage, "it takes one or two paths, or a pipeline's stages with --linked"};
  if ((arguments.linked || arguments.paths.size() == 2) &&
      (passes || settings.optimizer.flags != 0 || !settings.optimizer.constants.empty())) {
    throw cli::Failure{cli::exit_usage,
                       "with two paths or --linked nothing is optimized, so the optimizer's options do not apply"};
  }
  return arguments;
}

}  // namespace hone::check
