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

// Throws a Failure, and then has not touched the output.
Outcome optimize_file(const std::string& input, const std::optional<std::string>& output, const Settings& settings);

}  // namespace hone::cli
