// What --print-ir, --remarks and --stats say about an optimized module.
#pragma once

#include <string>
#include <string_view>

#include "command_line.h"
#include "optimize.h"

namespace hone::cli {

// Each is empty if `settings` asks for none of its kind.
struct Reports {
  std::string warning;
  std::string text;
  std::string json;  // one object on one line
};

Reports reports_of(const Outcome& outcome, const Settings& settings);

// Standard output carries one kind of data: the module, or else JSON, or else text. The rest goes to
// standard error. `first_free` is the first of the two that the module has left.
void print_reports(const Reports& reports, int first_free);

// What --stats says about a linked pipeline, in the format that it names; empty without it.
std::string link_report(const LinkResult& result, const CommandLine& command);

// `text` with the control characters that a terminal would obey written as escapes.
std::string printable(std::string_view text);

}  // namespace hone::cli
