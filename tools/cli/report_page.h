// `--report`: gathers what the page shows, and writes it.
#pragma once

#include "optimize.h"
#include "report/page.h"

namespace hone::cli {

// As optimize_file, and describes the module in `shader`.
Outcome optimize_for_page(const std::string& input, const std::optional<std::string>& output, const Settings& settings,
                          std::optional<report::Shader>& shader);

void write_report_page(const std::string& path, std::vector<report::Shader> shaders);

}  // namespace hone::cli
