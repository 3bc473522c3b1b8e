// Turns a file's bytes into words.
#include "files.h"

#include <bit>
#include <cstring>

#include "../cli/failure.h"
#include "../cli/files.h"

namespace hone::check {

Words read_words(const std::string& path) {
  const std::vector<std::byte> bytes = cli::read_file(path);
  if (bytes.empty()) throw cli::file_failure(path, "the file is empty");
  const auto not_spirv = [&] { return cli::file_failure(path, "not a SPIR-V binary"); };
  if (bytes.size() % 4 != 0) throw not_spirv();
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), std::span(words).size_bytes());
  if (words[0] == std::byteswap(spv::MagicNumber)) {
    for (uint32_t& each : words) each = std::byteswap(each);
  }
  if (words[0] != spv::MagicNumber) throw not_spirv();
  return words;
}

Words read_valid_words(const std::string& path) {
  Words words = read_words(path);
  if (const auto error = validation_error(words)) throw cli::file_failure(path, "invalid SPIR-V: " + *error);
  return words;
}

}  // namespace hone::check
