// Siblings are found beside the running executable and never through PATH, so they are of its build.
// Data passes through files in memory, which cannot fill up or break as pipes do.
#include "sibling.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "failure.h"
#include "files.h"

namespace hone::cli {
namespace {

Failure start_failure(const std::string& path) {
  if (errno != ENOENT) return system_failure(path, "run");
  return file_failure(path, "not found; it is built only where its Khronos libraries are installed");
}

}  // namespace

std::string sibling_path(std::string_view name) { return folder_of(read_link("/proc/self/exe", name)).append(name); }

void become_sibling(std::string_view name, std::span<char*> arguments) {
  std::string path = sibling_path(name);
  arguments[0] = path.data();
  execv(path.c_str(), arguments.data());
  throw start_failure(path);
}

SiblingResult run_sibling(std::string_view name, std::span<const std::byte> input) {
  std::string path = sibling_path(name);
  const Descriptor in(memfd_create("input", MFD_CLOEXEC));
  const Descriptor out(memfd_create("output", MFD_CLOEXEC));
  if (in.number < 0 || out.number < 0) throw system_failure(path, "run");
  write_all(in.number, input, path);
  lseek(in.number, 0, SEEK_SET);

  std::signal(SIGCHLD, SIG_DFL);  // a parent that ignores it would hide the exit status
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.number, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.number, STDOUT_FILENO);
  char* const arguments[] = {path.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, path.c_str(), &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw start_failure(path);

  int status = 0;
  if (waitpid(child, &status, 0) < 0) throw system_failure(path, "wait");
  lseek(out.number, 0, SEEK_SET);
  const std::vector<std::byte> output = read_all(out.number, path);
  if (status != 0 && output.empty()) {
    throw file_failure(path, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "failed without an answer");
  }
  return {status == 0, std::string(reinterpret_cast<const char*>(output.data()), output.size())};
}

}  // namespace hone::cli
