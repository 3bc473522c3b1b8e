// As in Khronos's layers, the environment overrides vk_layer_settings.txt, which overrides what the
// application passes through VK_EXT_layer_settings.
#include "settings.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <tuple>

#include "chain.h"
#include "setting_table.h"

namespace hone::layer {
namespace {

namespace fs = std::filesystem;

using Values = std::map<std::string, std::string>;

// Empty if unset. A program with raised privileges takes no paths from its user.
std::string environment(const std::string& variable) {
  const char* value = secure_getenv(variable.c_str());
  return value ? value : "";
}

std::string text_of(const VkLayerSettingEXT& setting) {
  if (setting.type == VK_LAYER_SETTING_TYPE_STRING_EXT) {
    const std::span strings(static_cast<const char* const*>(setting.pValues), setting.valueCount);
    return fmt::to_string(fmt::join(strings, ","));
  }
  if (setting.type != VK_LAYER_SETTING_TYPE_BOOL32_EXT || setting.valueCount != 1) return "";
  return *static_cast<const VkBool32*>(setting.pValues) ? "true" : "false";
}

void read_application(const void* chain, Values& values) {
  constexpr VkStructureType type = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT;
  while (const auto* info = find_in_chain<VkLayerSettingsCreateInfoEXT>(chain, type)) {
    for (const VkLayerSettingEXT& setting : std::span(info->pSettings, info->settingCount)) {
      if (std::string_view(setting.pLayerName) == name) values.emplace(setting.pSettingName, text_of(setting));
    }
    chain = info->pNext;
  }
}

fs::path find_settings_file() {
  const fs::path file = "vk_layer_settings.txt";
  const fs::path named = environment("VK_LAYER_SETTINGS_PATH");
  fs::path data = environment("XDG_DATA_HOME");
  if (data.empty()) data = fs::path(environment("HOME")) / ".local/share";
  for (const fs::path& path : {data / "vulkan/settings.d" / file, named, named / file}) {
    if (std::error_code error; fs::is_regular_file(path, error)) return path;
  }
  return {};
}

std::string trimmed(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

// Lines of the form `hone_optimizer.KEY = VALUE  # comment`.
void read_file(const fs::path& path, Values& values) {
  constexpr std::string_view prefix = "hone_optimizer.";
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    line = line.substr(0, line.find('#'));
    const size_t equals = line.find('=');
    const std::string key = trimmed(line.substr(0, equals));
    if (equals == std::string::npos || !key.starts_with(prefix)) continue;
    values[key.substr(prefix.size())] = trimmed(line.substr(equals + 1));
  }
}

void read_environment(Values& values) {
  for (const Setting& setting : setting_table) {
    for (const std::string& variable : {"VK_OPTIMIZER_" + upper_case(setting.key), variable_of(setting)}) {
      if (const std::string value = environment(variable); !value.empty()) values[setting.key] = value;
    }
  }
}

}  // namespace

Settings read_settings(const VkInstanceCreateInfo& instance) {
  Values values;
  read_application(instance.pNext, values);
  if (!getauxval(AT_SECURE)) read_file(find_settings_file(), values);
  read_environment(values);

  Settings settings;
  settings.log = values["log"];
  settings.dump = values["dump"];
  if (!values["passes"].empty()) settings.library.passes = values["passes"];
  for (const auto& [key, value] : values) {
    const auto* setting = std::ranges::find(setting_table, key, &Setting::key);
    const std::string word = upper_case(value);
    if (setting == setting_table.end()) {
      log(settings, fmt::format("ignored the unknown setting '{}'", key));
    } else if (setting->value || word == "FALSE" || word == "0") {
      continue;
    } else if (word == "TRUE" || word == "1") {
      settings.library.flags |= setting->flag;
      settings.verbose |= key == "verbose";
    } else {
      log(settings, fmt::format("ignored the setting '{}': '{}' is neither true nor false", key, value));
    }
  }
  return settings;
}

void log(const Settings& settings, std::string_view text) {
  std::string line = fmt::format("hone: {}", text);
  // Causes quote a module's own strings, which a terminal must not obey.
  std::ranges::replace_if(
      line, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  line += '\n';
  const int file =
      settings.log.empty() ? -1 : open(settings.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0 && !settings.log.empty())
    log({}, fmt::format("{}: cannot write: {}", settings.log, std::strerror(errno)));
  std::ignore = write(file < 0 ? STDERR_FILENO : file, line.data(), line.size());
  if (file >= 0) close(file);
}

}  // namespace hone::layer
