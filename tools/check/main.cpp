// hone-check: lists the modules to check, prints a verdict for each, and exits with the worst.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <format>
#include <ranges>

#include "../cli/failure.h"
#include "../cli/files.h"
#include "arguments.h"
#include "supervisor.h"

namespace hone::check {
namespace {

namespace fs = std::filesystem;

constexpr int exit_different = 3;
constexpr int exit_cannot_tell = 4;

std::vector<Job> list_folder(const std::vector<std::string>& folders) {
  if (!fs::is_directory(folders.back())) throw cli::file_failure(folders.back(), "not a folder");
  std::vector<Job> jobs;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folders[0])) {
    if (entry.path().extension() != ".spv" || entry.is_directory()) continue;
    jobs.push_back({entry.path()});
    if (folders.size() == 2) jobs.back().output = folders[1] / entry.path().lexically_relative(folders[0]);
  }
  if (jobs.empty()) throw cli::file_failure(folders[0], "no .spv files in this folder");
  std::ranges::sort(jobs, {}, &Job::input);
  return jobs;
}

Job single_job(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.paths;
  if (arguments.linked)
    return {paths | std::views::join_with(' ') | std::ranges::to<std::string>(), arguments.linked, paths};
  return {paths[0], paths.size() == 2 ? std::optional(paths[1]) : std::nullopt};
}

// Names come from modules and may hold anything; a verdict stays one line of plain text.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return text;
}

// There is nowhere to report that this failed.
void complain(const std::string& message) { std::fprintf(stderr, "hone check: %s\n", message.c_str()); }

void print_result(const Job& job, const Result& result) {
  static constexpr std::array names{"same", "cannot tell", "different"};
  if (result.verdict <= Verdict::Different) {
    cli::print(STDOUT_FILENO, std::format("{}: {}: {}\n", printable(job.input),
                                          names[static_cast<size_t>(result.verdict)], printable(result.detail)));
  } else {
    complain(result.verdict == Verdict::BadInput ? printable(result.detail) : result.detail);
  }
}

int run(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.paths;
  const bool is_folder = !arguments.linked && fs::is_directory(paths[0]);
  const std::vector<Job> jobs = is_folder ? list_folder(paths) : std::vector{single_job(arguments)};
  std::map<Verdict, size_t> counts;
  supervise(jobs, arguments.settings, arguments.workers, [&](const Job& job, const Result& result) {
    ++counts[result.verdict];
    print_result(job, result);
    return result.verdict != Verdict::NoDevice;
  });
  if (counts[Verdict::NoDevice] != 0) return exit_cannot_tell;
  if (is_folder) {
    cli::print(STDOUT_FILENO,
               std::format("{} same, {} different, {} cannot tell, {} bad\n", counts[Verdict::Same],
                           counts[Verdict::Different], counts[Verdict::CannotTell], counts[Verdict::BadInput]));
  }
  if (counts[Verdict::Different] != 0) return exit_different;
  if (counts[Verdict::BadInput] != 0) return cli::exit_bad_input;
  return counts[Verdict::CannotTell] != 0 ? exit_cannot_tell : 0;
}

}  // namespace
}  // namespace hone::check

int main(int count, char** values) {
  try {
    const auto arguments = hone::check::parse_arguments(count, values);
    return arguments ? hone::check::run(*arguments) : 0;
  } catch (const hone::cli::Failure& failure) {
    if (!failure.message.empty()) hone::check::complain(failure.message);
    return failure.status;
  } catch (const std::system_error& error) {
    hone::check::complain(error.what());
    return hone::cli::exit_bad_input;
  }
}
