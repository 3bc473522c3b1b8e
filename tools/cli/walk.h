// The modules that a batch's inputs name, one at a time, and where each one's output goes.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "failure.h"

namespace hone::cli {

struct Task {
  std::string input;  // as the user would spell it
  std::optional<std::string> output = {};
  std::optional<Failure> failure = {};  // if the input cannot be listed, or its output may not be written
};

class Walk {
 public:
  // `output` ends in a slash. It is created here, and its folders as they are reached. Throws a Failure.
  Walk(std::span<const std::string> inputs, const std::optional<std::string>& output);

  std::optional<Task> next();

  // Walks a copy, and creates nothing.
  size_t count_remaining() const;

 private:
  // A file or a folder. `place` is absolute and passes through no link; a folder's ends in a slash.
  struct Entry {
    std::string spelling;
    std::string place;
  };
  struct Listing {
    Entry folder;
    std::vector<std::string> names;  // still to visit, the next one last
  };

  bool is_within_an_input(const std::string& place) const;
  bool is_input(const std::string& place) const;
  std::optional<Entry> next_entry();
  std::string prepare_output(const Entry& file);

  std::vector<Task> missing_;
  std::vector<Entry> inputs_;  // still to visit, the next one last
  std::set<std::string> input_places_;
  std::string root_;  // the deepest folder that holds every input
  std::optional<Entry> output_;
  bool writes_ = true;
  std::string prepared_folder_;
  std::vector<Listing> listings_;  // from an input down to the folder being visited
};

bool is_folder(const std::string& path);

}  // namespace hone::cli
