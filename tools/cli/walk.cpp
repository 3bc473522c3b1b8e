// An output's path is its input's, relative to the deepest folder that holds all the inputs. Distinct
// files have distinct such paths, so no two share an output, and nothing about a file is remembered
// once it is done. Links could undo that, so none is followed below an input or the output folder,
// apart from reading a linked file.
#include "walk.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

#include "files.h"

namespace hone::cli {
namespace {

// Zero if nothing is at `path`.
mode_t type_at(const std::string& path, int (*query)(const char*, struct stat*)) {
  struct stat status{};
  return query(path.c_str(), &status) == 0 ? status.st_mode & S_IFMT : 0;
}

std::string with_slash(const std::string& folder) { return folder.ends_with('/') ? folder : folder + '/'; }

std::string place_of_folder(const std::string& folder) {
  char place[PATH_MAX];
  if (!realpath(folder.empty() ? "." : folder.c_str(), place)) throw system_failure(folder, "read");
  return with_slash(place);
}

std::string place_of_file(const std::string& path) {
  const mode_t type = type_at(path, stat);
  if (type == 0) throw system_failure(path, "read");
  if (type != S_IFREG) throw file_failure(path, "a batch takes only regular files and folders");
  const std::string folder = folder_of(path);
  return place_of_folder(folder) + path.substr(folder.size());
}

// Creates the folders of `path` that end at or after `start`. `query` decides whether a link counts as one.
void make_folders(const std::string& path, size_t start, int (*query)(const char*, struct stat*)) {
  for (size_t end = path.find('/', start); end != std::string::npos; end = path.find('/', end + 1)) {
    const std::string folder = path.substr(0, end);
    if (mkdir(folder.c_str(), 0777) == 0) continue;
    const Failure failure = system_failure(folder, "create the folder");
    const mode_t type = type_at(folder, query);
    if (type == S_IFLNK) throw file_failure(folder, "a batch does not write through a symbolic link");
    if (type != S_IFDIR) throw Failure(failure);
  }
}

// The folder's modules, and its folders with a final slash, in descending order.
std::vector<std::string> list(const std::string& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  if (!stream) throw system_failure(folder, "read");
  std::vector<std::string> names;
  while (const dirent* entry = (errno = 0, readdir(stream.get()))) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;
    mode_t type = entry->d_type == DT_UNKNOWN ? type_at(folder + name, lstat) : DTTOIF(entry->d_type);
    if (type == S_IFDIR) names.push_back(name + '/');
    if (!name.ends_with(".spv")) continue;
    if (type == S_IFLNK) type = type_at(folder + name, stat);
    if (type == S_IFREG || type == 0) names.push_back(name);  // reading a broken link says what is wrong
  }
  if (errno != 0) throw system_failure(folder, "read");
  std::ranges::sort(names, std::greater());
  return names;
}

}  // namespace

bool is_folder(const std::string& path) { return type_at(path, stat) == S_IFDIR; }

Walk::Walk(std::span<const std::string> inputs, const std::optional<std::string>& output) {
  for (const std::string& input : inputs) {
    if (input == "-") throw usage_failure("a batch cannot read standard input");
    try {
      Entry entry =
          is_folder(input) ? Entry{with_slash(input), place_of_folder(input)} : Entry{input, place_of_file(input)};
      if (root_.empty()) root_ = folder_of(entry.place);
      root_ = folder_of(std::string(root_.begin(), std::ranges::mismatch(root_, entry.place).in1));
      if (input_places_.insert(entry.place).second) inputs_.push_back(std::move(entry));
    } catch (const Failure& failure) {
      missing_.push_back({.input = input, .failure = failure});
    }
  }
  if (output) {
    make_folders(*output, 1, stat);
    output_ = {*output, place_of_folder(*output)};
  }
  std::erase_if(inputs_, [&](const Entry& input) { return is_within_an_input(input.place); });
  std::ranges::reverse(inputs_);
  std::ranges::reverse(missing_);
}

// Whether the walk of another input reaches `place`. No walk enters the output folder.
bool Walk::is_within_an_input(const std::string& place) const {
  for (std::string path = place; path != "/" && !(output_ && path == output_->place);) {
    path = folder_of(path.substr(0, path.size() - 1));
    if (input_places_.contains(path)) return place.ends_with('/') || place.ends_with(".spv");
  }
  return false;
}

bool Walk::is_input(const std::string& place) const {
  return input_places_.contains(place) || is_within_an_input(place);
}

std::optional<Walk::Entry> Walk::next_entry() {
  while (!listings_.empty()) {
    auto& [folder, names] = listings_.back();
    if (names.empty()) {
      listings_.pop_back();
      continue;
    }
    Entry entry{folder.spelling + names.back(), folder.place + names.back()};
    names.pop_back();
    if (!output_ || entry.place != output_->place) return entry;
  }
  if (inputs_.empty()) return std::nullopt;
  Entry entry = std::move(inputs_.back());
  inputs_.pop_back();
  return entry;
}

std::string Walk::prepare_output(const Entry& file) {
  const std::string relative = file.place.substr(root_.size());
  std::string path = output_->spelling + relative;
  if (output_->place != root_ && is_input(output_->place + relative)) {
    throw file_failure(file.spelling, std::format("its output {} lies among the inputs", path));
  }
  if (const std::string folder = folder_of(path); folder != prepared_folder_) {
    make_folders(folder, output_->spelling.size(), lstat);
    prepared_folder_ = folder;
  }
  if (type_at(path, lstat) == S_IFLNK) throw file_failure(path, "a batch does not write through a symbolic link");
  return path;
}

std::optional<Task> Walk::next() {
  if (!missing_.empty()) {
    Task task = std::move(missing_.back());
    missing_.pop_back();
    return task;
  }
  while (const std::optional<Entry> entry = next_entry()) {
    try {
      if (!entry->place.ends_with('/')) {
        return Task{entry->spelling, output_ && writes_ ? std::optional(prepare_output(*entry)) : std::nullopt};
      }
      listings_.push_back({*entry, list(entry->spelling)});
    } catch (const Failure& failure) {
      return Task{.input = entry->spelling, .failure = failure};
    }
  }
  return std::nullopt;
}

size_t Walk::count_remaining() const {
  Walk copy = *this;
  copy.writes_ = false;
  size_t count = 0;
  while (copy.next()) ++count;
  return count;
}

}  // namespace hone::cli
