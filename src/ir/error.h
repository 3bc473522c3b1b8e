// How the library reports failure to its own edge, where the API turns it into a status.
#pragma once

#include <format>
#include <stdexcept>
#include <string>
#include <utility>

namespace hone {

enum class Fault : uint8_t {
  invalid_input,
  unknown_feature,
  limit_exceeded,
  invalid_options,
  invalid_constant,
  internal
};

struct Error : std::runtime_error {
  Error(Fault fault, const std::string& cause) : std::runtime_error(cause), fault(fault) {}
  Fault fault;
};

template <class... Arguments>
[[noreturn, gnu::cold, gnu::noinline]] void fail(Fault fault, std::format_string<Arguments...> text,
                                                 Arguments&&... arguments) {
  throw Error(fault, std::format(text, std::forward<Arguments>(arguments)...));
}

template <class... Arguments>
[[noreturn]] void reject(std::format_string<Arguments...> text, Arguments&&... arguments) {
  fail(Fault::invalid_input, text, std::forward<Arguments>(arguments)...);
}

}  // namespace hone
