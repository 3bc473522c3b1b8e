// Turns a program's tree into source text.
#include "program.h"

#include <array>
#include <cctype>
#include <sstream>

namespace hone::random {
namespace {

// Each extension, after the pieces of text that call for it.
constexpr std::array<std::array<std::string_view, 2>, 16> extensions{{
    {"_t", "EXT_shader_explicit_arithmetic_types"},
    {"8vec", "EXT_shader_explicit_arithmetic_types"},
    {"6vec", "EXT_shader_explicit_arithmetic_types"},
    {"4vec", "EXT_shader_explicit_arithmetic_types"},
    {"pack", "EXT_shader_explicit_arithmetic_types"},
    {"[[", "EXT_control_flow_attributes"},
    {"buffer_reference", "EXT_buffer_reference"},
    {"gl_Scope", "KHR_memory_scope_semantics"},
    {"use_vulkan_memory_model", "KHR_memory_scope_semantics"},
    {"subgroup", "KHR_shader_subgroup_basic"},
    {"subgroup", "KHR_shader_subgroup_vote"},
    {"subgroup", "KHR_shader_subgroup_ballot"},
    {"subgroup", "KHR_shader_subgroup_shuffle"},
    {"subgroup", "KHR_shader_subgroup_arithmetic"},
    {"bytes", "EXT_shader_8bit_storage"},
    {"halves", "EXT_shader_16bit_storage"},
}};

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::string indent(const std::string& text) {
  std::string result;
  size_t depth = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('}')) --depth;
    result += std::string(2 * depth, ' ') + line + '\n';
    if (line.ends_with('{')) ++depth;
  }
  return result;
}

}  // namespace

bool mentions(std::string_view text, std::string_view name) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const size_t end = at + name.size();
    const bool starts_word = at == 0 || !is_word_character(text[at - 1]);
    if (starts_word && (end == text.size() || !is_word_character(text[end]))) return true;
  }
  return false;
}

std::string replace_all(std::string_view text, char mark, std::string_view replacement) {
  std::string result;
  for (const char& character : text) result += character == mark ? replacement : std::string_view(&character, 1);
  return result;
}

std::string to_text(const Node& node) {
  std::string text;
  if (node.text.empty()) {
    for (const Node& child : node.children) text += to_text(child);
  }
  for (size_t at = 0; at < node.text.size(); ++at) {
    if (node.text[at] == '$') {
      text += to_text(node.children.at(node.text[++at] - '0'));
    } else {
      text += node.text[at];
    }
  }
  return text;
}

std::string to_source(const Program& program) {
  std::string body;
  for (size_t index = program.declarations.size(); index-- > 0;) {
    const Declaration& declaration = program.declarations[index];
    if (!body.empty() && !mentions(body, declaration.name)) continue;
    body.insert(0, to_text(declaration.definition));
    body.insert(body.find(setup_marker) + setup_marker.size(), declaration.setup);
  }
  body.erase(body.find(setup_marker), setup_marker.size());
  body.insert(0, program.header);

  std::string source = "#version 460\n";
  for (const auto& [cause, name] : extensions) {
    if (!body.contains(cause) || source.contains(name)) continue;
    source += "#extension GL_" + std::string(name) + " : require\n";
  }
  return source + indent(body);
}

}  // namespace hone::random
