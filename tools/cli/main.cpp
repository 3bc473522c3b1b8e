// The `hone` command: picks a subcommand, runs it, and turns a Failure into a message and an exit status.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>

#include "command_line.h"
#include "failure.h"
#include "files.h"
#include "heap.h"
#include "optimize.h"
#include "report.h"
#include "sibling.h"

namespace hone::cli {
namespace {

// Standard output carries one kind of data: the module, or else JSON, or else text. The rest goes to
// standard error.
void print_reports(const Outcome& outcome, const CommandLine& command) {
  if (!outcome.warning.empty()) return print(STDERR_FILENO, fmt::format("hone: {}\n", printable(outcome.warning)));
  const std::string json = json_report(outcome, command.settings);
  const int first_free = command.output == "-" ? STDERR_FILENO : STDOUT_FILENO;
  print(json.empty() ? first_free : STDERR_FILENO, text_report(outcome, command.settings));
  print(first_free, json);
}

void run(std::span<char*> arguments) {
  if (arguments.size() > 1 && std::string_view(arguments[1]) == "check") {
    become_sibling("hone-check", arguments.subspan(1));
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then a failed write like any other
  const CommandLine command = parse_command_line(arguments);
  switch (command.action) {
    case Action::help: return print(STDOUT_FILENO, help_text());
    case Action::version: return print(STDOUT_FILENO, fmt::format("hone {}\n", hone_version()));
    case Action::optimize:
      return print_reports(optimize_file(command.inputs.front(), command.output, command.settings), command);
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
