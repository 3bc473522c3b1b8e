// The report: one HTML page that carries its own style, script and data.
#pragma once

#include <hone/hone.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hone::report {

// A shader's part of the page, as JSON that may stand inside a script element.
struct Shader {
  std::string name;
  std::string summary;  // its row in the table
  std::string details;  // parsed only when the row is opened
};

// `module` is the input. `counts` and `messages` come from a run with statistics, remarks and IR listings.
Shader describe(std::string_view name, std::span<const std::byte> module, std::span<const hone_count> counts,
                std::span<const hone_message> messages);

Shader describe_failure(std::string_view name, std::string_view cause);

std::string page(std::vector<Shader> shaders);

}  // namespace hone::report
