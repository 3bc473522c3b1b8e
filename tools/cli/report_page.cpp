// The page needs every report that the library can make, whichever ones the user asked to see printed.
#include "report_page.h"

#include "files.h"

namespace hone::cli {

Outcome optimize_for_page(const std::string& input, const std::optional<std::string>& output, const Settings& settings,
                          std::optional<report::Shader>& shader) {
  Settings everything = settings;
  everything.library.flags |= HONE_STATISTICS | HONE_REMARKS | HONE_PRINT_IR;
  Outcome outcome = optimize_file(input, output, everything);

  std::vector<hone_message> messages;
  messages.reserve(outcome.messages.size());
  for (const auto& [kind, text, variable, file, line] : outcome.messages) {
    messages.push_back({kind, text.c_str(), variable.c_str(), file.c_str(), line});
  }
  shader = !outcome.result ? report::describe_failure(outcome.name, outcome.warning)
                           : report::describe(outcome.name, outcome.input, outcome.result.counts(), messages);

  if ((settings.library.flags & HONE_PRINT_IR) == 0) {
    std::erase_if(outcome.messages, [](const Message& message) {
      return message.kind == HONE_MESSAGE_IR_BEFORE || message.kind == HONE_MESSAGE_IR_AFTER;
    });
  }
  return outcome;
}

void write_report_page(const std::string& path, std::vector<report::Shader> shaders) {
  const std::string page = report::page(std::move(shaders));
  write_file(path, std::as_bytes(std::span(page)));
}

}  // namespace hone::cli
