// The layer's settings, for the layer and for `hone run`. VkLayer_hone.json.in lists them for vkconfig.
#pragma once

#include <hone/hone.h>

#include <array>
#include <string>

namespace hone::layer {

inline constexpr const char* name = "VK_LAYER_HONE_optimizer";

struct Setting {
  const char* key;
  const char* help;
  uint32_t flag = 0;            // the library's flag that it turns on, if any
  const char* value = nullptr;  // what its text stands for; null for a Boolean
  bool is_path = false;
};

inline constexpr auto setting_table = std::to_array<Setting>({
    {"verbose", "log every module, and not only those that go through unchanged"},
    {"log", "append the log to FILE, in place of standard error", 0, "FILE", true},
    {"dump", "write each module to DIR, before and after", 0, "DIR", true},
    {"for_size", "inline and unroll only where the module shrinks", HONE_FOR_SIZE},
    {"no_inline", "keep every call", HONE_NO_INLINE},
    {"fast_math", "allow float algebra that changes rounding, NaNs and zeros", HONE_FAST_MATH},
    {"strict_aliasing", "take bindings as disjoint unless both are Aliased", HONE_STRICT_ALIASING},
    {"strip_debug", "drop names, source, lines and debug instructions", HONE_STRIP_DEBUG},
    {"passes", "run these comma-separated passes only", 0, "LIST"},
});

inline std::string upper_case(std::string text) {
  for (char& letter : text) letter = letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
  return text;
}

inline std::string variable_of(const Setting& setting) { return "VK_HONE_OPTIMIZER_" + upper_case(setting.key); }

}  // namespace hone::layer
