// As in Khronos's layers, the environment overrides vk_layer_settings.txt, which overrides what the
// application passes through VK_EXT_layer_settings.
#include "settings.h"

#include <fcntl.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <format>
#include <fstream>
#include <map>
#include <optional>
#include <ranges>
#include <tuple>

#include "chain.h"
#include "properties.h"
#include "setting_table.h"

namespace hone::layer {
namespace {

namespace fs = std::filesystem;

using Value = std::optional<std::string>;  // nothing if it has the wrong type
using Values = std::map<std::string, Value>;

// Empty if unset. A program with raised privileges takes no paths from its user.
std::string environment(const std::string& variable) {
  const char* value = secure_getenv(variable.c_str());
  return value ? value : "";
}

const Setting* find_setting(std::string_view key) {
  const auto* found = std::ranges::find(setting_table, key, &Setting::key);
  return found != setting_table.end() ? found : nullptr;
}

// Any setting may be text, and a Boolean may also be one VkBool32.
Value value_of(const VkLayerSettingEXT& given) {
  if (given.type == VK_LAYER_SETTING_TYPE_STRING_EXT) {
    const std::span strings(static_cast<const char* const*>(given.pValues), given.valueCount);
    return strings | std::views::transform([](std::string_view text) { return text; }) | std::views::join_with(',') |
           std::ranges::to<std::string>();
  }
  const Setting* setting = find_setting(given.pSettingName);
  if (!setting || setting->value || given.type != VK_LAYER_SETTING_TYPE_BOOL32_EXT || given.valueCount != 1)
    return std::nullopt;
  return *static_cast<const VkBool32*>(given.pValues) ? "true" : "false";
}

// The first mention of a key decides it.
void read_application(const void* chain, Values& values) {
  constexpr VkStructureType type = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT;
  while (const auto* info = find_in_chain<VkLayerSettingsCreateInfoEXT>(chain, type)) {
    for (const VkLayerSettingEXT& given : std::span(info->pSettings, info->settingCount)) {
      if (is_this_layer(given.pLayerName)) values.emplace(given.pSettingName, value_of(given));
    }
    chain = info->pNext;
  }
}

fs::path find_settings_file() {
  constexpr const char* file = "vk_layer_settings.txt";
  std::error_code ignored;
  fs::path data = environment("XDG_DATA_HOME");
  if (const fs::path home = environment("HOME"); data.empty() && !home.empty()) data = home / ".local/share";
  if (fs::path stored = data / "vulkan/settings.d" / file; !data.empty() && fs::is_regular_file(stored, ignored))
    return stored;
  const fs::path named = environment("VK_LAYER_SETTINGS_PATH");
  if (fs::is_directory(named, ignored)) return named / file;
  return fs::exists(named, ignored) ? named : file;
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

// The longer name wins.
void read_environment(Values& values) {
  for (const Setting& setting : setting_table) {
    const std::string key = upper_case(setting.key);
    for (const std::string& variable : {"VK_" + key, "VK_OPTIMIZER_" + key, variable_of(setting)}) {
      if (const std::string value = environment(variable); !value.empty()) values[setting.key] = value;
    }
  }
}

std::optional<bool> parse_boolean(const std::string& text) {
  const std::string word = upper_case(text);
  if (word == "TRUE" || word == "ON") return true;
  if (word == "FALSE" || word == "OFF") return false;
  int number = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number) != std::from_chars_result{end, {}}) return std::nullopt;
  return number != 0;
}

}  // namespace

Settings read_settings(const VkInstanceCreateInfo& instance) {
  Values values;
  read_application(instance.pNext, values);
  if (!getauxval(AT_SECURE)) read_file(find_settings_file(), values);
  read_environment(values);

  const auto text = [&](const char* key) { return values.contains(key) ? values[key].value_or("") : ""; };
  Settings settings;
  settings.log = text("log");
  settings.dump = text("dump");
  // A list may be written like a search path.
  std::string passes = text("passes");
  std::ranges::replace(passes, ':', ',');
  if (!passes.empty()) settings.library.passes = passes;
  for (const auto& [key, value] : values) {
    const Setting* setting = find_setting(key);
    if (!setting) {
      log(settings, std::format("ignored the unknown setting '{}'", key));
    } else if (!value) {
      log(settings, std::format("ignored the setting '{}': the application gives it the wrong type", key));
    } else if (setting->value) {
      continue;
    } else if (const std::optional<bool> is_on = parse_boolean(*value); !is_on) {
      log(settings, std::format("ignored the setting '{}': '{}' is neither true nor false", key, *value));
    } else if (*is_on) {
      settings.library.flags |= setting->flag;
      settings.verbose |= key == "verbose";
    }
  }
  return settings;
}

void log(const Settings& settings, std::string_view text) {
  std::string line = std::format("hone: {}", text);
  // Causes quote a module's own strings, which a terminal must not obey.
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  line += '\n';
  const int file =
      settings.log.empty() ? -1 : open(settings.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0 && !settings.log.empty())
    log({}, std::format("{}: cannot write: {}", settings.log, std::strerror(errno)));
  std::ignore = write(file < 0 ? STDERR_FILENO : file, line.data(), line.size());
  if (file >= 0) close(file);
}

}  // namespace hone::layer
