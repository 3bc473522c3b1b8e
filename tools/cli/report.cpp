// Reports quote names from the module, which may hold any bytes: text escapes control characters,
// and JSON replaces what is not UTF-8.
#include "report.h"

#include <unistd.h>
#include <format>

#include <nlohmann/json.hpp>

#include "files.h"

namespace hone::cli {
namespace {

using Json = nlohmann::ordered_json;

bool is_remark(const Message& message) {
  return message.kind == HONE_MESSAGE_REMOVED || message.kind == HONE_MESSAGE_KEPT;
}

const char* remark_kind(const Message& remark) { return remark.kind == HONE_MESSAGE_REMOVED ? "removed" : "kept"; }

std::string listing_text(const Outcome& outcome, hone_message_kind kind, std::string_view title) {
  std::string text;
  for (const Message& message : outcome.messages) {
    if (message.kind == kind) text += message.text;
  }
  return text.empty() ? text : std::format("; {}\n{}{}", title, text, text.ends_with('\n') ? "" : "\n");
}

// In the form that editors parse from compilers.
std::string remarks_text(const Outcome& outcome) {
  std::string text;
  for (const Message& remark : outcome.messages) {
    if (!is_remark(remark)) continue;
    text += remark.file.empty() ? outcome.name : remark.file;
    if (remark.line != 0) text += std::format(":{}", remark.line);
    text += std::format(": {}: {}\n", remark_kind(remark), remark.text);
  }
  return text;
}

constexpr std::string_view row = "{:<24}{:>10}{:>10}{:>14}\n";

std::string counts_text(std::span<const hone_count> counts) {
  std::string text = std::format(row, "count", "before", "after", "change");
  for (const auto& [name, before, after] : counts) {
    const int64_t growth = int64_t(after) - int64_t(before);
    const std::string change = before ? std::format("{:+}%", 100 * growth / int64_t(before)) : "-";
    text += std::format(row, name, before, after, change);
  }
  return text;
}

std::string statistics_text(const OptimizeResult& result) {
  std::string text = counts_text(result.counts()) + "\n" + std::format(row, "phase", "runs", "changes", "microseconds");
  for (const hone_phase& phase : result.phases()) {
    text += std::format(row, phase.name, phase.runs, phase.changes, phase.nanoseconds / 1000);
  }
  return text;
}

Json remarks_json(const Outcome& outcome) {
  Json remarks = Json::array();
  for (const Message& remark : outcome.messages) {
    if (!is_remark(remark)) continue;
    remarks.push_back({{"kind", remark_kind(remark)},
                       {"text", remark.text},
                       {"variable", remark.variable},
                       {"file", remark.file},
                       {"line", remark.line}});
  }
  return remarks;
}

Json counts_json(std::span<const hone_count> counts) {
  Json object = Json::object();
  for (const auto& [name, before, after] : counts) object[name] = {{"before", before}, {"after", after}};
  return object;
}

std::string line_of(const Json& report) { return report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"; }

void add_statistics(Json& report, const OptimizeResult& result) {
  report["counts"] = counts_json(result.counts());
  report["phases"] = Json::object();
  for (const hone_phase& phase : result.phases()) {
    report["phases"][phase.name] = {
        {"runs", phase.runs}, {"changes", phase.changes}, {"nanoseconds", phase.nanoseconds}};
  }
  report["passes"] = result.passes();
}

std::string text_report(const Outcome& outcome, const Settings& settings) {
  std::string text = listing_text(outcome, HONE_MESSAGE_IR_BEFORE, "before");
  text += listing_text(outcome, HONE_MESSAGE_IR_AFTER, "after");
  if (settings.remarks == Format::text) text += remarks_text(outcome);
  if (settings.statistics == Format::text) text += statistics_text(outcome.result);
  return printable(text);
}

std::string json_report(const Outcome& outcome, const Settings& settings) {
  if (settings.remarks != Format::json && settings.statistics != Format::json) return "";
  Json report = {{"file", outcome.name}};
  if (settings.remarks == Format::json) report["remarks"] = remarks_json(outcome);
  if (settings.statistics == Format::json) add_statistics(report, outcome.result);
  return line_of(report);
}

}  // namespace

Reports reports_of(const Outcome& outcome, const Settings& settings) {
  if (!outcome.warning.empty()) return {std::format("hone: {}\n", printable(outcome.warning)), "", ""};
  return {"", text_report(outcome, settings), json_report(outcome, settings)};
}

void print_reports(const Reports& reports, int first_free) {
  print(STDERR_FILENO, reports.warning);
  print(reports.json.empty() ? first_free : STDERR_FILENO, reports.text);
  print(first_free, reports.json);
}

std::string link_report(const LinkResult& result, const CommandLine& command) {
  if (command.settings.statistics == Format::none) return "";
  std::string text;
  Json stages = Json::array();
  for (size_t i = 0; i < command.inputs.size(); ++i) {
    const std::span counts(result.stages()[i].counts, result.stages()[i].count_count);
    text += std::format("{}\n{}\n", command.inputs[i], counts_text(counts));
    stages.push_back({{"file", command.inputs[i]}, {"counts", counts_json(counts)}});
  }
  if (command.settings.statistics == Format::json)
    return line_of({{"stages", stages}, {"counts", counts_json(result.counts())}});
  return printable(text + "between the stages\n" + counts_text(result.counts()));
}

std::string printable(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    if ((code < ' ' && code != '\n' && code != '\t') || code == 0x7f) {
      escaped += std::format("\\x{:02x}", code);
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace hone::cli
