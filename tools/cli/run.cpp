// The Vulkan loader and the layer both read the environment, so each option becomes a variable and
// the command's own children inherit them all.
#include "run.h"

#include <getopt.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "failure.h"
#include "files.h"
#include "layer/setting_table.h"
#include "sibling.h"

namespace hone::cli {
namespace {

using layer::Setting;
using layer::setting_table;

std::string option_name(const Setting& setting) {
  std::string name = setting.key;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string run_help() {
  std::string text =
      "Runs a Vulkan program, and optimizes its shaders on their way to the driver.\n\n"
      "usage: hone run [OPTION...] -- COMMAND [ARGUMENT...]\n\noptions:\n";
  for (const Setting& setting : setting_table) {
    const std::string value = setting.value ? std::format("={}", setting.value) : "";
    text += std::format("  --{:<18} {}\n", option_name(setting) + value, setting.help);
  }
  return text;
}

// The command may change its folder before it starts Vulkan.
std::string absolute(const std::string& path) {
  if (path.empty() || path.starts_with('/')) return path;
  char folder[PATH_MAX];
  if (!getcwd(folder, sizeof folder)) throw system_failure(path, "find the current folder");
  return std::format("{}/{}", folder, path);
}

void prepend(const char* variable, const std::string& item) {
  const char* old = std::getenv(variable);
  setenv(variable, (old && *old ? std::format("{}:{}", item, old) : item).c_str(), 1);
}

// In the build folder it lies beside this executable, and once installed, where the loader's lie.
std::string find_manifest() {
  for (const char* folder : {"", HONE_LAYER_FOLDER "/"}) {
    std::string path = sibling_path(std::format("{}VkLayer_hone.json", folder));
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  throw file_failure(layer::name, "not found; it is built only where the headers of Vulkan 1.4 are installed");
}

}  // namespace

void run_with_layer(std::span<char*> arguments) {
  constexpr int first_code = 256;
  std::array<std::string, setting_table.size()> names;
  std::array<option, setting_table.size() + 2> options{{{"help", no_argument, nullptr, 'h'}}};
  for (size_t index = 0; index < names.size(); ++index) {
    names[index] = option_name(setting_table[index]);
    const int argument = setting_table[index].value ? required_argument : no_argument;
    options[index + 1] = {names[index].c_str(), argument, nullptr, first_code + int(index)};
  }

  static char program[] = "hone";  // getopt_long starts its own messages with this
  arguments[0] = program;
  const auto next = [&] { return getopt_long(int(arguments.size()), arguments.data(), "+h", options.data(), nullptr); };
  for (int code = next(); code != -1; code = next()) {
    if (code == 'h') return print(STDOUT_FILENO, run_help());
    if (code < first_code) throw usage_failure("");
    const Setting& setting = setting_table[code - first_code];
    const std::string value = setting.value ? optarg : "true";
    setenv(layer::variable_of(setting).c_str(), (setting.is_path ? absolute(value) : value).c_str(), 1);
  }
  char** const command = arguments.data() + optind;
  if (!*command) throw usage_failure("no command: use 'hone run -- COMMAND'");

  // VK_LAYER_PATH replaces the loader's search, additions and all.
  const char* search = std::getenv("VK_LAYER_PATH");
  prepend(search ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH", find_manifest());
  prepend("VK_INSTANCE_LAYERS", layer::name);
  execvp(*command, command);
  const ExitStatus status = errno == ENOENT ? exit_not_found : exit_cannot_run;
  throw Failure{status, system_failure(*command, "run").message};
}

}  // namespace hone::cli
