// White space separates a file's words, and a comment runs from a '#' to the end of its line.
#include "config_file.h"

#include <algorithm>

#include "failure.h"
#include "files.h"
#include "values.h"

namespace hone::cli {
namespace {

constexpr std::string_view config_flag = "-Oconfig=";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

void add_file(const char* path, Arguments& arguments) {
  if (*path == '\0') throw usage_failure("-Oconfig names no file");
  const auto require = [&](bool holds, std::string_view cause) {
    if (!holds) throw usage_failure(std::format("{}: {}", path, cause));
  };
  const std::vector<std::byte> bytes = read_file(path);
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  require(!text.contains('\0'), "-Oconfig takes UTF-8 text, and this is binary or UTF-16");
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    for (const std::string_view word : split_words(line.substr(0, line.find('#')))) {
      require(!word.starts_with(config_flag), "-Oconfig cannot nest");
      require(!word.contains('"'), "-Oconfig takes no quotes; give each value a flag of its own");
      arguments.words.push_back(keep(word));
      arguments.origins.push_back(path);
    }
  }
}

}  // namespace

Arguments expand_config_files(std::span<char*> given) {
  Arguments arguments;
  bool takes_options = true;
  for (char* word : given) {
    const std::string_view text = word;
    // The first stands for the program's name, whatever it says.
    takes_options &= text != "--" || arguments.words.empty();
    if (takes_options && text.starts_with(config_flag)) {
      add_file(word + config_flag.size(), arguments);
    } else {
      arguments.words.push_back(word);
      arguments.origins.push_back(nullptr);
    }
  }
  return arguments;
}

}  // namespace hone::cli
