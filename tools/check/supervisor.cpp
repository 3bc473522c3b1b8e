// A worker reads job numbers from a socket and answers each with a byte. Its progress is in shared
// memory, so the supervisor learns of a death from the closed socket and of its meaning from there.
#include "supervisor.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <format>
#include <list>
#include <system_error>

#include "judge.h"

namespace hone::check {
namespace {

// After so many crashes, or one timeout, a job gets no more seeds.
constexpr uint32_t most_crashes = 12;

// Drivers leak compiled code.
constexpr uint32_t most_jobs_per_process = 500;

void require(bool succeeded, const char* action) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action);
}

[[noreturn]] void serve(int socket, std::span<const Job> jobs, const Settings& settings, Progress& progress) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  std::signal(SIGALRM, SIG_DFL);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // what a driver prints is no verdict
  std::optional<Device> device;
  for (size_t job = 0; recv(socket, &job, sizeof job, 0) == sizeof job;) {
    judge(jobs[job], settings, device, progress);
    send(socket, "", 1, MSG_NOSIGNAL);
  }
  _exit(0);
}

class Worker {
 public:
  Worker(std::span<const Job> jobs, const Settings& settings) : jobs_(jobs), settings_(settings) {
    void* shared = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "cannot share memory");
    progress_ = new (shared) Progress;
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (process_ != 0) end_process();
    munmap(progress_, sizeof(Progress));
  }

  std::optional<size_t> job() const { return job_; }
  int socket() const { return job_ ? socket_ : -1; }

  void start(size_t job) {
    job_ = job;
    crashes_ = 0;
    *progress_ = {};
    resume();
  }

  // Call when the socket is readable. Gives the result if the job is over.
  std::optional<Result> attend() {
    char answer = 0;
    if (recv(socket_, &answer, 1, 0) != 1) {
      account_for_death();
    } else if (++jobs_done_ == most_jobs_per_process || progress_->spoils_worker) {
      end_process();
    }
    if (progress_->step != Step::Done) {
      resume();
      return std::nullopt;
    }
    job_.reset();
    return Result{progress_->verdict, std::string(progress_->detail.view())};
  }

 private:
  void resume() {
    if (process_ == 0) start_process();
    send(socket_, &*job_, sizeof(size_t), MSG_NOSIGNAL);
  }

  void start_process() {
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) == 0, "cannot connect to a worker");
    const pid_t process = fork();
    require(process >= 0, "cannot start a worker");
    close(ends[process == 0 ? 0 : 1]);
    if (process == 0) serve(ends[1], jobs_, settings_, *progress_);
    process_ = process;
    socket_ = ends[0];
    jobs_done_ = 0;
  }

  // Returns its wait status.
  int end_process() {
    kill(process_, SIGKILL);
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    close(socket_);
    return status;
  }

  void account_for_death() {
    const int status = end_process();
    const bool timed_out = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
    if (timed_out && progress_->step == Step::TryingInput) {
      progress_->is_metered = true;
    } else if (timed_out && progress_->step == Step::TryingOutput) {
      progress_->is_metered = progress_->meters_output = true;
    } else if (timed_out) {
      recover(*progress_, "timed out");
      progress_->seed = settings_.seeds;
    } else if (jobs_done_ == 0) {  // otherwise an earlier job may have done the damage, so try again
      recover(*progress_, std::format("crashed ({})", WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "exit"));
      if (++crashes_ >= most_crashes) progress_->seed = settings_.seeds;
    }
  }

  std::span<const Job> jobs_;
  const Settings& settings_;
  Progress* progress_;
  pid_t process_ = 0;
  int socket_ = -1;
  uint32_t jobs_done_ = 0;  // by this process
  std::optional<size_t> job_;
  uint32_t crashes_ = 0;  // in this job
};

}  // namespace

void supervise(std::span<const Job> jobs, const Settings& settings, uint32_t worker_count,
               const std::function<bool(const Job&, const Result&)>& report) {
  std::list<Worker> workers;
  while (workers.size() < std::min<size_t>(worker_count, jobs.size())) workers.emplace_back(jobs, settings);
  std::map<size_t, Result> results;
  size_t started = 0;
  for (size_t reported = 0; reported < jobs.size();) {
    std::vector<pollfd> sockets;
    for (Worker& worker : workers) {
      if (!worker.job() && started < jobs.size()) worker.start(started++);
      sockets.push_back({.fd = worker.socket(), .events = POLLIN});
    }
    require(poll(sockets.data(), sockets.size(), -1) >= 0 || errno == EINTR, "cannot wait for the workers");
    auto socket = sockets.begin();
    for (Worker& worker : workers) {
      if (socket++->revents == 0) continue;
      const size_t job = *worker.job();
      if (auto result = worker.attend()) results.emplace(job, std::move(*result));
    }
    for (; results.contains(reported); ++reported) {
      if (!report(jobs[reported], results.extract(reported).mapped())) return;
    }
  }
}

}  // namespace hone::check
