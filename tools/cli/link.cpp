#include "link.h"

#include <sys/stat.h>

#include <algorithm>

#include "failure.h"
#include "files.h"
#include "optimize.h"

namespace hone::cli {
namespace {

// Each stage keeps its file's name.
std::vector<std::string> output_paths(const CommandLine& command) {
  std::vector<std::string> paths;
  for (const std::string& input : command.inputs) {
    std::string path = std::format("{}/{}", command.output.value_or(""), input.substr(folder_of(input).size()));
    if (command.output && std::ranges::contains(paths, path))
      throw usage_failure(std::format("two stages would both be written to '{}'", path));
    paths.push_back(std::move(path));
  }
  return paths;
}

void require_whole_command(const CommandLine& command) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw usage_failure(message);
  };
  const Settings& settings = command.settings;
  require(!command.inputs.empty(), "no input: name the stages of a pipeline");
  require(command.output || settings.statistics != Format::none, "no output: add -o FOLDER");
  require(command.output != "-" && !std::ranges::contains(command.inputs, "-"), "'hone link' takes files, and not '-'");
  require((settings.library.flags & (HONE_REMARKS | HONE_PRINT_IR)) == 0 && !settings.copies_unknown && !command.report,
          "'hone link' takes none of --remarks, --print-ir, --report and --on-unknown=copy");
}

}  // namespace

LinkResult link_files(const CommandLine& command) {
  require_whole_command(command);
  const Settings& settings = command.settings;
  const std::vector<std::string> paths = output_paths(command);
  std::vector<std::vector<std::byte>> modules;
  std::vector<hone_stage> stages;
  for (const std::string& input : command.inputs) {
    const std::vector<std::byte>& module = modules.emplace_back(read_file(input));
    check_input(module, input, settings);
    stages.push_back({module.data(), module.size(), input.c_str()});
  }

  LinkResult result = link_pipeline(stages, settings.library, settings.link);
  if (!result)
    throw Failure{result.status() == HONE_INVALID_OPTIONS ? exit_usage : exit_bad_input, std::string(result.error())};
  for (size_t i = 0; i < stages.size(); ++i) check_output(result.words(i), stages[i].name, settings);
  if (!command.output) return result;

  if (mkdir(command.output->c_str(), 0777) != 0 && errno != EEXIST) throw system_failure(*command.output, "create");
  std::vector<Output> outputs;
  outputs.reserve(stages.size());
  for (size_t i = 0; i < stages.size(); ++i) outputs.push_back({paths[i], std::as_bytes(result.words(i))});
  write_files(outputs);
  return result;
}

}  // namespace hone::cli
