// The work on one module, from its file to its output. It prints nothing.
#pragma once

#include <hone/hone.hpp>
#include <optional>
#include <string>
#include <vector>

#include "command_line.h"

namespace hone::cli {

// A hone_message that outlives its callback.
struct Message {
  hone_message_kind kind;
  std::string text;
  std::string variable;
  std::string file;
  uint32_t line;
};

struct Outcome {
  std::string name;
  OptimizeResult result;
  std::vector<Message> messages;
  std::vector<std::byte> input;
  std::string warning = {};  // why the module was copied, which leaves `result` empty
};

// What `settings` ask to be checked of a module, before and after the library's work. They throw a Failure.
void check_input(std::span<const std::byte> module, std::string_view name, const Settings& settings);
void check_output(std::span<const uint32_t> module, std::string_view name, const Settings& settings);

// Throws a Failure, and then has not touched the output.
Outcome optimize_file(const std::string& input, const std::optional<std::string>& output, const Settings& settings);

}  // namespace hone::cli
