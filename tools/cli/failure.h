// How a command gives up: it throws a Failure, which `main` prints and turns into the exit status.
#pragma once

#include <cerrno>
#include <cstring>
#include <format>
#include <string>
#include <string_view>

namespace hone::cli {

enum ExitStatus { exit_success = 0, exit_bad_input = 1, exit_usage = 2, exit_cannot_run = 126, exit_not_found = 127 };

struct Failure {
  ExitStatus status;
  std::string message;  // empty when the cause has been printed already
};

inline Failure usage_failure(std::string message) { return {exit_usage, std::move(message)}; }

inline Failure file_failure(std::string_view file, std::string_view cause) {
  return {exit_bad_input, std::format("{}: {}", file, cause)};
}

// The failure of the system call that has just returned.
inline Failure system_failure(std::string_view file, std::string_view action) {
  return file_failure(file, std::format("cannot {}: {}", action, std::strerror(errno)));
}

}  // namespace hone::cli
