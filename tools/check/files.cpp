// Turns a file's bytes into words.
#include "files.h"

#include <cstring>

#include "../cli/failure.h"
#include "../cli/files.h"

namespace hone::check {

Words read_words(const std::string& path) {
  const std::vector<std::byte> bytes = cli::read_file(path);
  if (bytes.empty()) throw cli::file_failure(path, "the file is empty");
  Words words((bytes.size() + 3) / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  if (words[0] == __builtin_bswap32(spv::MagicNumber)) {
    for (uint32_t& each : words) each = __builtin_bswap32(each);
  }
  if (words[0] != spv::MagicNumber || bytes.size() % 4 != 0) throw cli::file_failure(path, "not a SPIR-V binary");
  return words;
}

Words read_valid_words(const std::string& path) {
  Words words = read_words(path);
  if (const auto error = validation_error(words)) throw cli::file_failure(path, "invalid SPIR-V: " + *error);
  return words;
}

}  // namespace hone::check
