// All that comes from a module reaches the page as JSON, with each `<` escaped so that it cannot end
// its element. The page's script puts it on the screen as text nodes alone.
#include "page.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sources.h"

namespace hone::report {
namespace {

using Json = nlohmann::ordered_json;

// page.html, with page.css and page.js in it.
constexpr char page_template[] =
#include "page.inc"
    ;
constexpr std::string_view data_marker = "<!-- data -->";

std::string embeddable(const Json& json) {
  std::string text;
  for (const char character : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (character == '<') {
      text += "\\u003c";
    } else {
      text += character;
    }
  }
  return text;
}

void add_element(std::string& text, std::string_view kind, std::string_view json) {
  text.append(R"(<script type="application/json" class=")").append(kind).append("\">");
  text.append(json).append("</script>\n");
}

}  // namespace

Shader describe(std::string_view name, std::span<const std::byte> module, std::span<const hone_count> counts,
                std::span<const hone_message> messages) {
  Json details = {{"sources", Json::array()}, {"remarks", Json::array()}, {"before", ""}, {"after", ""}};
  for (const auto& [file, text] : embedded_sources(module)) {
    details["sources"].push_back({{"file", file}, {"text", text}});
  }
  for (const hone_message& message : messages) {
    if (message.kind == HONE_MESSAGE_IR_BEFORE) details["before"] = message.text;
    if (message.kind == HONE_MESSAGE_IR_AFTER) details["after"] = message.text;
    if (message.kind != HONE_MESSAGE_REMOVED && message.kind != HONE_MESSAGE_KEPT) continue;
    details["remarks"].push_back({{"kind", message.kind == HONE_MESSAGE_KEPT ? "kept" : "removed"},
                                  {"text", message.text},
                                  {"file", message.file},
                                  {"line", message.line}});
  }

  Json summary = {{"name", name},
                  {"counts", Json::object()},
                  {"kept", std::ranges::count(messages, HONE_MESSAGE_KEPT, &hone_message::kind)}};
  for (const hone_count& count : counts) summary["counts"][count.name] = {count.before, count.after};
  return {std::string(name), embeddable(summary), embeddable(details)};
}

Shader describe_failure(std::string_view name, std::string_view cause) {
  return {std::string(name), embeddable({{"name", name}, {"error", cause}}), "null"};
}

std::string page(std::vector<Shader> shaders) {
  std::ranges::sort(shaders, {}, &Shader::name);
  const std::string_view frame = page_template;
  const size_t marker = frame.find(data_marker);
  std::string text(frame.substr(0, marker));
  for (Shader& pending : shaders) {
    const Shader shader = std::move(pending);  // freed as the page grows
    add_element(text, "summary", shader.summary);
    add_element(text, "details", shader.details);
  }
  text += frame.substr(marker + data_marker.size());
  return text;
}

}  // namespace hone::report
