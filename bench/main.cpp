// hone-bench: measures the library in process. What follows `--` is read as options of `hone` itself.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <print>

#include "cli/command_line.h"
#include "cli/failure.h"
#include "cli/heap.h"
#include "compare.h"
#include "families.h"
#include "link.h"
#include "scaling.h"
#include "variants.h"

namespace hone::bench {
namespace {

const CLI::App* add_comparison(CLI::App& app, Comparison& comparison, const char* name, const char* description) {
  CLI::App* command = app.add_subcommand(name, description);
  command->add_option("paths", comparison.paths, "Modules, or folders of them")->required()->check(CLI::ExistingPath);
  command->add_option("--exclude", comparison.excluded, "Leave out paths that hold this text")->allow_extra_args(false);
  command->add_flag("--hone-only", comparison.hone_only, "Leave SPIRV-Tools out, as for profiling");
  command->add_option("--rounds", comparison.rounds, "Timed runs of each module")->check(CLI::PositiveNumber);
  command->add_option("--worst", comparison.worst, "How many of the worst modules to list");
  return command;
}

const CLI::App* add_linking(CLI::App& app, Linking& linking) {
  CLI::App* command = app.add_subcommand("link", "Time linking against optimizing each stage alone");
  command->add_option("folders", linking.folders, "Folders of NAME.vert.spv, NAME.frag.spv and so on")
      ->required()
      ->check(CLI::ExistingDirectory);
  command->add_option("--rounds", linking.rounds, "Timed runs of each pipeline")->check(CLI::PositiveNumber);
  return command;
}

void add_scaling(CLI::App& app, Scaling& scaling) {
  std::vector<std::string> names;
  for (const Family& family : families()) names.emplace_back(family.name);
  const CLI::Range sizes(100, 4'000'000);  // ids end a little past that

  CLI::App* command = app.add_subcommand("scaling", "Time hone on generated shaders of growing size");
  command->add_option("families", scaling.families, "All, by default")->check(CLI::IsMember(names));
  command->add_option("--smallest", scaling.smallest, "Instructions in the first module")->check(sizes);
  command->add_option("--largest", scaling.largest, "Instructions in the last module, at most")->check(sizes);
  command->add_option("--rounds", scaling.rounds, "Timed runs of each module")->check(CLI::PositiveNumber);
  command->add_option("--give-up", scaling.give_up_seconds, "Seconds of one run after which a family stops growing");
  command->add_flag("--peer", scaling.peer, "Measure SPIRV-Tools' optimizer in place of hone");
  command->add_option("--save", scaling.save_folder, "Write the generated modules to this folder");
}

// `arguments` is empty, or starts with the `--`.
OptimizeOptions library_options(std::span<char*> arguments) {
  if (arguments.empty()) return {};
  const cli::CommandLine command = cli::parse_options(arguments);
  if (!command.inputs.empty() || command.output || command.settings.validate) {
    throw cli::Failure{cli::exit_usage, "only the library's options may follow '--'"};
  }
  return command.settings.library;
}

int run(std::span<char*> arguments) {
  CLI::App app("Measures hone in process. Options for hone itself, such as -Os, follow '--'.");
  app.option_defaults()->always_capture_default();
  app.require_subcommand(1)->fallthrough();
  bool huge_pages = false;
  app.add_flag("--huge-pages", huge_pages, "Put the heap on huge pages, as the command line does");
  Comparison comparison;
  Scaling scaling;
  const CLI::App* compare_command =
      add_comparison(app, comparison, "compare", "Time hone and SPIRV-Tools' optimizer on the same modules");
  const CLI::App* specialize_command = add_comparison(
      app, comparison, "specialize", "Time both on variants of the modules that have specialization constants");
  add_scaling(app, scaling);
  Linking linking;
  const CLI::App* link_command = add_linking(app, linking);

  const auto dashes = std::find(arguments.begin(), arguments.end(), std::string_view("--"));
  try {
    app.parse(int(dashes - arguments.begin()), arguments.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? cli::exit_success : cli::exit_usage;
  }
  const OptimizeOptions options = library_options({dashes, arguments.end()});
  if (huge_pages) cli::put_heap_on_huge_pages();
  if (specialize_command->parsed())
    return compare_variants(comparison, options) ? cli::exit_success : cli::exit_bad_input;
  if (link_command->parsed()) return measure_linking(linking, options) ? cli::exit_success : cli::exit_bad_input;
  const bool succeeded = compare_command->parsed() ? compare(comparison, options) : measure_scaling(scaling, options);
  return succeeded ? cli::exit_success : cli::exit_bad_input;
}

}  // namespace
}  // namespace hone::bench

int main(int argc, char** argv) {
  try {
    return hone::bench::run({argv, size_t(argc)});
  } catch (const hone::cli::Failure& failure) {
    if (!failure.message.empty()) std::println(stderr, "hone-bench: {}", failure.message);
    return failure.status;
  } catch (const std::exception& error) {
    std::println(stderr, "hone-bench: {}", error.what());
    return hone::cli::exit_bad_input;
  }
}
