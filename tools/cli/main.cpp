// The `hone` command: picks a subcommand, runs it, and turns a Failure into a message and an exit status.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>

#include "batch.h"
#include "command_line.h"
#include "failure.h"
#include "files.h"
#include "heap.h"
#include "link.h"
#include "optimize.h"
#include "report.h"
#include "report_page.h"
#include "run.h"
#include "sibling.h"
#include "walk.h"

namespace hone::cli {
namespace {

void optimize_one(const CommandLine& command) {
  std::optional<report::Shader> shader;
  const std::string& input = command.inputs.front();
  if (input != "-" && is_folder(input)) throw file_failure(input, std::format("it is a folder; {}", batch_hint));
  const Outcome outcome = command.report ? optimize_for_page(input, command.output, command.settings, shader)
                                         : optimize_file(input, command.output, command.settings);
  print_reports(reports_of(outcome, command.settings), command.output == "-" ? STDERR_FILENO : STDOUT_FILENO);
  if (command.report && shader) write_report_page(*command.report, {*shader});
}

void run(std::span<char*> arguments) {
  if (arguments.size() > 1 && std::string_view(arguments[1]) == "check") {
    become_sibling("hone-check", arguments.subspan(1));
  }
  if (arguments.size() > 1 && std::string_view(arguments[1]) == "run") return run_with_layer(arguments.subspan(1));
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then a failed write like any other
  const bool links = arguments.size() > 1 && std::string_view(arguments[1]) == "link";
  const CommandLine command = links ? parse_options(arguments.subspan(1)) : parse_command_line(arguments);
  switch (command.action) {
    case Action::help: return print(STDOUT_FILENO, help_text());
    case Action::version: return print(STDOUT_FILENO, std::format("hone {}\n", hone_version()));
    case Action::optimize:
      if (links) return print(STDOUT_FILENO, link_report(link_files(command), command));
      return is_batch(command) ? run_batch(command) : optimize_one(command);
  }
}

}  // namespace
}  // namespace hone::cli

int main(int argc, char** argv) {
  using namespace hone::cli;
  put_heap_on_huge_pages();
  try {
    run({argv, size_t(argc)});
    return exit_success;
  } catch (const Failure& failure) {
    if (!failure.message.empty()) std::fprintf(stderr, "hone: %s\n", printable(failure.message).c_str());
    if (failure.status == exit_usage) std::fputs("Try 'hone --help'.\n", stderr);
    return failure.status;
  } catch (const std::bad_alloc&) {
    std::fputs("hone: out of memory\n", stderr);
    return exit_bad_input;
  }
}
