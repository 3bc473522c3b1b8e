#include "values.h"

#include <charconv>
#include <forward_list>

#include "failure.h"

namespace hone::cli {

std::vector<std::string_view> split_words(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  std::vector<std::string_view> words;
  for (size_t start = text.find_first_not_of(space); start < text.size();) {
    const size_t end = text.find_first_of(space, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(space, end);
  }
  return words;
}

uint32_t parse_number(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x");
  const std::string_view digits = text.substr(is_hexadecimal ? 2 : 0);
  uint32_t number = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), number, is_hexadecimal ? 16 : 10);
  if (error != std::errc{} || end != std::to_address(digits.end()))
    throw usage_failure(std::format("'{}' is not a 32-bit unsigned number", text));
  return number;
}

hone_constant parse_constant(std::string_view text, char separator) {
  const size_t at = text.rfind(separator);
  if (at == 0 || at == std::string_view::npos || at + 1 == text.size())
    throw usage_failure(std::format("'{}' is not ID{}VALUE", text, separator));
  const std::string_view key = text.substr(0, at);
  hone_constant constant{};
  constant.text = keep(text.substr(at + 1));
  if (key[0] >= '0' && key[0] <= '9') {
    constant.id = parse_number(key);
  } else {
    constant.name = keep(key);
  }
  return constant;
}

char* keep(std::string_view text) {
  static std::forward_list<std::string> kept;
  return kept.emplace_front(text).data();
}

}  // namespace hone::cli
