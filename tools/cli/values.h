// The values of options that have a syntax of their own. A wrong one is thrown as a Failure.
#pragma once

#include <hone/hone.h>

#include <string_view>
#include <vector>

namespace hone::cli {

// What white space separates.
std::vector<std::string_view> split_words(std::string_view text);

uint32_t parse_number(std::string_view text);

// An id or a name, the separator, and a value, which the library checks against the constant's type.
hone_constant parse_constant(std::string_view text, char separator);

// A copy that lasts as long as the process, for arguments and constants, which only point to their text.
char* keep(std::string_view text);

}  // namespace hone::cli
