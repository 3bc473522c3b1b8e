// Each worker takes the walk's next module, optimizes it and reports. One lock covers the walk, the
// totals and the terminal; reading, optimizing and writing happen outside it.
#include "batch.h"

#include <sched.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "files.h"
#include "optimize.h"
#include "report.h"
#include "report_page.h"
#include "walk.h"

namespace hone::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds progress_interval{100};
constexpr std::string_view erase_line = "\r\x1b[K";

// Holds back the signals that would end the process, in this thread and those that it starts, so that
// each worker can finish its file. They take effect when this is destroyed.
class Interruptions {
 public:
  Interruptions() {
    pthread_sigmask(SIG_BLOCK, nullptr, &previous_);
    sigemptyset(&held_);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
      struct sigaction action{};
      sigaction(signal, nullptr, &action);
      if (action.sa_handler != SIG_IGN && !sigismember(&previous_, signal)) sigaddset(&held_, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held_, nullptr);
  }
  Interruptions(const Interruptions&) = delete;
  Interruptions& operator=(const Interruptions&) = delete;
  ~Interruptions() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

  bool any() const {
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, &held_);
    return !sigisemptyset(&pending);
  }

 private:
  sigset_t held_;
  sigset_t previous_;
};

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

// What is left to say about a module once its output is written.
struct Verdict {
  std::optional<Failure> failure;
  size_t bytes_before = 0;
  size_t bytes_after = 0;
  Reports reports;
  std::optional<report::Shader> shader;
};

class Batch {
 public:
  explicit Batch(const CommandLine& command) : command_(command), walk_(command.inputs, command.output) {
    if (isatty(STDERR_FILENO)) total_ = walk_.count_remaining();
  }

  void run_workers() {
    const Interruptions interruptions;
    const auto work = [&] { run_worker(interruptions); };
    const unsigned jobs = command_.jobs != 0 ? command_.jobs : usable_cores();
    std::vector<std::jthread> workers;
    try {
      while (workers.size() + 1 < jobs) workers.emplace_back(work);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The workers that could start share the modules.
    }
    work();
    workers.clear();
    erase_progress();
  }

  void finish() {
    if (abandoned_) std::rethrow_exception(abandoned_);
    if (done_ == 0) throw Failure{exit_bad_input, "found no .spv files"};
    const std::chrono::duration<double> time = Clock::now() - start_;
    const std::string copied = copied_ != 0 ? std::format("{} copied, ", copied_) : "";
    print(STDERR_FILENO,
          std::format("hone: {} optimized, {}{} failed; {} bytes became {} in {:.2f} s\n", done_ - copied_ - failed_,
                      copied, failed_, bytes_before_, bytes_after_, time.count()));
    if (command_.report) write_report_page(*command_.report, std::move(shaders_));
    if (failed_ != 0) throw Failure{exit_bad_input, ""};
  }

 private:
  void run_worker(const Interruptions& interruptions) {
    try {
      while (!interruptions.any()) {
        const std::optional<Task> task = take();
        if (!task) return;
        record(process(*task));
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      abandoned_ = std::current_exception();
    }
  }

  std::optional<Task> take() {
    const std::lock_guard lock(mutex_);
    return abandoned_ ? std::nullopt : walk_.next();
  }

  Verdict process(const Task& task) const {
    Verdict verdict;
    try {
      if (task.failure) throw Failure(*task.failure);
      const Outcome outcome = command_.report
                                  ? optimize_for_page(task.input, task.output, command_.settings, verdict.shader)
                                  : optimize_file(task.input, task.output, command_.settings);
      verdict.bytes_before = outcome.input.size();
      verdict.bytes_after = outcome.result ? outcome.result.bytes().size() : outcome.input.size();
      verdict.reports = reports_of(outcome, command_.settings);
      if (!verdict.reports.text.empty()) verdict.reports.text.insert(0, "==> " + printable(task.input) + " <==\n");
    } catch (const Failure& failure) {
      if (failure.status == exit_usage) throw;  // it would be the same for every module
      verdict.failure = failure;
    } catch (const std::bad_alloc&) {
      verdict.failure = file_failure(task.input, "out of memory");
    }
    if (verdict.failure && command_.report)
      verdict.shader = report::describe_failure(task.input, verdict.failure->message);
    return verdict;
  }

  void record(Verdict verdict) {
    const std::lock_guard lock(mutex_);
    ++done_;
    bytes_before_ += verdict.bytes_before;
    bytes_after_ += verdict.bytes_after;
    if (verdict.shader) shaders_.push_back(std::move(*verdict.shader));
    const auto& [warning, text, json] = verdict.reports;
    if (!warning.empty()) ++copied_;
    if (verdict.failure || !warning.empty() || !text.empty() || !json.empty()) erase_progress();
    if (verdict.failure) {
      ++failed_;
      print(STDERR_FILENO, std::format("hone: {}\n", printable(verdict.failure->message)));
    }
    print_reports(verdict.reports, STDOUT_FILENO);
    show_progress();
  }

  void show_progress() {
    if (!total_ || (shown_at_ && Clock::now() - *shown_at_ < progress_interval)) return;
    print(STDERR_FILENO, std::format("{}hone: {}/{}", erase_line, done_, *total_));
    shown_at_ = Clock::now();
  }

  void erase_progress() {
    if (std::exchange(shown_at_, std::nullopt)) print(STDERR_FILENO, erase_line);
  }

  const CommandLine& command_;
  const Clock::time_point start_ = Clock::now();

  std::mutex mutex_;
  Walk walk_;
  std::exception_ptr abandoned_;
  std::optional<size_t> total_;                // counted only for a terminal
  std::optional<Clock::time_point> shown_at_;  // while the progress line is on the screen
  size_t done_ = 0;
  size_t copied_ = 0;
  size_t failed_ = 0;
  uint64_t bytes_before_ = 0;
  uint64_t bytes_after_ = 0;
  std::vector<report::Shader> shaders_;
};

}  // namespace

bool is_batch(const CommandLine& command) {
  if (command.output) return command.output->ends_with('/');
  return command.inputs.size() > 1 || is_folder(command.inputs.front());
}

void run_batch(const CommandLine& command) {
  reserve_standard_descriptors();
  Batch batch(command);
  batch.run_workers();
  batch.finish();
}

}  // namespace hone::cli
