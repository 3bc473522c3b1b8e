// Strings come before their uses in a module, so one scan up to the first function finds all the text.
#include "sources.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <set>

namespace hone::report {
namespace {

using Words = std::span<const uint32_t>;

constexpr uint32_t magic_number = 0x07230203;
constexpr size_t header_words = 5;

enum Opcode : uint32_t {
  op_source_continued = 2,
  op_source = 3,
  op_string = 7,
  op_ext_inst_import = 11,
  op_ext_inst = 12,
  op_function = 54
};
enum DebugInstruction : uint32_t { debug_source = 35, debug_source_continued = 102 };

std::vector<uint32_t> native_words(std::span<const std::byte> module) {
  std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
  if (words.size() < header_words) return std::vector<uint32_t>(header_words);
  std::memcpy(words.data(), module.data(), words.size() * sizeof(uint32_t));
  if (words[0] == magic_number) return words;
  for (uint32_t& word : words) word = std::byteswap(word);
  return words;
}

std::string text_of(Words words) {
  std::string text;
  for (const uint32_t word : words) {
    for (int shift = 0; shift < 32; shift += 8) {
      const char character = static_cast<char>(word >> shift);
      if (character == '\0') return text;
      text += character;
    }
  }
  return text;
}

struct Scan {
  std::vector<Source> sources;
  std::map<uint32_t, std::string> strings;
  std::set<uint32_t> debug_sets;
  std::set<uint32_t> quoted;  // each string is quoted once, so the text is no larger than the module

  std::string quote(uint32_t id) { return quoted.insert(id).second ? strings[id] : ""; }

  void extend(const std::string& text) {
    if (!sources.empty()) sources.back().text += text;
  }

  void visit(uint32_t opcode, Words operands) {
    const size_t count = operands.size();
    if (opcode == op_string && count > 1) {
      strings[operands[0]] = text_of(operands.subspan(1));
    } else if (opcode == op_source && count > 3) {  // language, version, file, text
      sources.push_back({strings[operands[2]], text_of(operands.subspan(3))});
    } else if (opcode == op_source_continued) {
      extend(text_of(operands));
    } else if (opcode == op_ext_inst_import && count > 1) {
      const std::string name = text_of(operands.subspan(1));
      if (name.starts_with("NonSemantic.Shader.DebugInfo.") || name == "OpenCL.DebugInfo.100") {
        debug_sets.insert(operands[0]);
      }
    } else if (opcode == op_ext_inst && count > 4 && debug_sets.contains(operands[2])) {
      // type, result, set, instruction, and then the file and its text, or more text
      if (operands[3] == debug_source && count > 5) sources.push_back({strings[operands[4]], quote(operands[5])});
      if (operands[3] == debug_source_continued) extend(quote(operands[4]));
    }
  }
};

}  // namespace

std::vector<Source> embedded_sources(std::span<const std::byte> module) {
  const std::vector<uint32_t> words = native_words(module);
  Scan scan;
  for (Words rest = Words(words).subspan(header_words); !rest.empty();) {
    const uint32_t opcode = rest[0] & 0xFFFF, size = rest[0] >> 16;
    if (opcode == op_function || size == 0 || size > rest.size()) break;
    scan.visit(opcode, rest.subspan(1, size - 1));
    rest = rest.subspan(size);
  }
  std::erase_if(scan.sources, [](const Source& source) { return source.text.empty(); });
  return std::move(scan.sources);
}

}  // namespace hone::report
