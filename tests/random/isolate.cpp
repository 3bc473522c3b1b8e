// The child writes its words, or what went wrong, to a pipe; its exit status says which.
#include "isolate.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <format>
#include <system_error>

// Present in a build with --coverage, whose counts _Exit would lose.
extern "C" [[gnu::weak]] void __gcov_dump();

namespace hone::random {
namespace {

constexpr unsigned timeout_seconds = 20;

[[noreturn]] void run_child(const std::function<Words()>& work, int descriptor) {
  alarm(timeout_seconds);
  // An assertion's or a sanitizer's report is the message.
  dup2(descriptor, STDERR_FILENO);
  int status = EXIT_SUCCESS;
  try {
    const Words words = work();
    std::fwrite(words.data(), sizeof(uint32_t), words.size(), stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    status = EXIT_FAILURE;
  }
  if (__gcov_dump != nullptr) __gcov_dump();
  std::_Exit(status);
}

}  // namespace

Words isolate(const std::function<Words()>& work) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) run_child(work, ends[1]);
  close(ends[1]);
  std::string output;
  std::array<char, 1 << 16> buffer{};
  for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0;) output.append(buffer.data(), size);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) {
    throw Rejected(std::format("{}\n{}", WTERMSIG(status) == SIGALRM ? "Hang" : strsignal(WTERMSIG(status)), output));
  }
  if (WEXITSTATUS(status) != EXIT_SUCCESS) throw Rejected(output);
  Words words(output.size() / sizeof(uint32_t));
  std::memcpy(words.data(), output.data(), words.size() * sizeof(uint32_t));
  return words;
}

}  // namespace hone::random
