// What --print-ir, --remarks and --stats say about an optimized module.
#pragma once

#include <string>
#include <string_view>

#include "command_line.h"
#include "optimize.h"

namespace hone::cli {

// The reports that `settings` asks for as text; empty if none.
std::string text_report(const Outcome& outcome, const Settings& settings);

// Those that it asks for as JSON, in one object on one line; empty if none.
std::string json_report(const Outcome& outcome, const Settings& settings);

// `text` with the control characters that a terminal would obey written as escapes.
std::string printable(std::string_view text);

}  // namespace hone::cli
