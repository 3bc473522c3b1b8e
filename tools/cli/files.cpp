// An output is written under another name in the same folder and then renamed, so that a reader
// sees the old file or the new one whatever happens in between. Devices and pipes cannot be
// replaced and are written directly.
//
// This is plain POSIX because streams and std::filesystem set up locales at each start.
#include "files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <list>
#include <optional>
#include <tuple>
#include <utility>

#include "failure.h"

namespace hone::cli {
namespace {

constexpr size_t max_input_size = size_t{1} << 30;
constexpr size_t first_read_size = size_t{1} << 16;
constexpr int max_links = 40;

using Status = struct stat;

// The file that an output's path leads to, past any symbolic links.
struct Target {
  std::string path;
  std::optional<Status> status;  // of the file, if it exists
};

// /dev/stdout and its kin are links to an open file, which a rename would take from its owner.
bool names_a_descriptor(std::string_view path) { return path.starts_with("/dev/fd/") || path.starts_with("/proc/"); }

Target find_target(const std::string& name) {
  std::string path = name;
  for (int links = 0; links < max_links; ++links) {
    Status status{};
    if (lstat(path.c_str(), &status) != 0) {
      if (errno != ENOENT) throw system_failure(name, "write");
      return {path, std::nullopt};
    }
    if (!S_ISLNK(status.st_mode) || names_a_descriptor(path)) return {path, status};
    const std::string link = read_link(path, name);
    path = link.starts_with('/') ? link : folder_of(path).append(link);
  }
  errno = ELOOP;
  throw system_failure(name, "write");
}

// Holds signals back while it lives, so that an interrupted run leaves no temporary file.
struct DeferredSignals {
  sigset_t previous;

  DeferredSignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
  }
  ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &previous, nullptr); }
};

// As far as the user and the file system allow: only root gives a file away, and FAT has no modes.
void copy_permissions(int descriptor, const Status& old) {
  if (fchown(descriptor, old.st_uid, old.st_gid) != 0) std::ignore = fchown(descriptor, uid_t(-1), old.st_gid);
  fchmod(descriptor, old.st_mode & 0777);
}

// New contents that wait beside their target. Unless they take its place, they go when this does.
class Replacement {
 public:
  Replacement(Target target, const Output& output) : target_(std::move(target)), output_(output) {}
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  void write() {
    if (target_.status && access(target_.path.c_str(), W_OK) != 0) throw system_failure(output_.path, "write");
    Descriptor file(create_temporary());
    write_all(file.number, output_.bytes, output_.path);
    if (target_.status) copy_permissions(file.number, *target_.status);
    // Network file systems report a full disk as late as the close.
    if (close(std::exchange(file.number, -1)) != 0) throw system_failure(output_.path, "write");
  }

  void commit() {
    if (rename(temporary_.c_str(), target_.path.c_str()) != 0) throw system_failure(output_.path, "write");
    temporary_.clear();
  }

 private:
  int create_temporary() {
    // The contents of a private file are never open to others, even for a moment.
    const mode_t mode = target_.status ? 0600 : 0666;
    for (unsigned attempt = 0;; ++attempt) {
      std::string path = std::format("{}.hone-{}-{}", folder_of(target_.path), getpid(), attempt);
      const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (descriptor >= 0) {
        temporary_ = std::move(path);
        return descriptor;
      }
      if (errno != EEXIST) throw system_failure(output_.path, "write");
    }
  }

  Target target_;
  const Output& output_;
  std::string temporary_;
};

void write_directly(const Target& target, const Output& output) {
  const Descriptor file(open(target.path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
  if (file.number < 0) throw system_failure(output.path, "write");
  write_all(file.number, output.bytes, output.path);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

std::string_view input_name(const std::string& path) {
  return path == "-" ? std::string_view("standard input") : std::string_view(path);
}

std::vector<std::byte> read_all(int descriptor, std::string_view name) {
  Status status{};
  if (fstat(descriptor, &status) != 0) throw system_failure(name, "read");
  const auto check_size = [&](size_t size) {
    if (size > max_input_size) throw file_failure(name, "larger than the limit of 1 GiB");
  };
  const size_t expected = S_ISREG(status.st_mode) ? size_t(status.st_size) : first_read_size;
  check_size(expected);

  std::vector<std::byte> bytes(expected + 1);  // the spare byte finds the end without growing
  size_t size = 0;
  while (const ssize_t count = read(descriptor, bytes.data() + size, bytes.size() - size)) {
    if (count < 0) throw system_failure(name, "read");
    size += count;
    check_size(size);
    if (size == bytes.size()) bytes.resize(std::min(2 * size, max_input_size + 1));
  }
  bytes.resize(size);
  return bytes;
}

std::vector<std::byte> read_file(const std::string& path) {
  if (path == "-") return read_all(STDIN_FILENO, input_name(path));
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number < 0) throw system_failure(path, "read");
  return read_all(file.number, path);
}

void write_file(const std::string& path, std::span<const std::byte> bytes) {
  if (path == "-") return write_all(STDOUT_FILENO, bytes, "standard output");
  write_files(std::array{Output{path, bytes}});
}

void write_files(std::span<const Output> outputs) {
  std::optional<DeferredSignals> deferred;  // outlives the temporary files, and starts after any wait for a pipe
  std::list<Replacement> replacements;
  for (const Output& output : outputs) {
    Target target = find_target(output.path);
    if (!target.status || S_ISREG(target.status->st_mode)) {
      replacements.emplace_back(std::move(target), output);
    } else {
      write_directly(target, output);
    }
  }
  deferred.emplace();
  for (Replacement& replacement : replacements) replacement.write();
  for (Replacement& replacement : replacements) replacement.commit();
}

void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // An open takes the lowest free number. Writing to this one fails, as it would have.
    if (fcntl(descriptor, F_GETFD) < 0 && open("/", O_PATH) < 0) throw system_failure("/", "open");
  }
}

void write_all(int descriptor, std::span<const std::byte> bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) throw system_failure(name, "write");
    bytes = bytes.subspan(count);
  }
}

void print(int descriptor, std::string_view text) {
  write_all(descriptor, std::as_bytes(std::span(text)),
            descriptor == STDOUT_FILENO ? "standard output" : "standard error");
}

std::string read_link(const std::string& path, std::string_view name) {
  std::string link(PATH_MAX, '\0');
  const ssize_t size = readlink(path.c_str(), link.data(), link.size());
  if (size < 0) throw system_failure(name, "follow the link");
  link.resize(size);
  return link;
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

}  // namespace hone::cli
