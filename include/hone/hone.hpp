// hone's C++ API: the C API of hone.h, with results that own their memory. Needs C++20.
#ifndef HONE_HONE_HPP
#define HONE_HONE_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hone.h"

namespace hone {

struct OptimizeOptions {
  uint32_t flags = 0;                      // hone_flag bits
  std::optional<std::string> passes = {};  // comma-separated, in place of the default pipeline; "" for none
  // Receives remarks and IR listings, on the calling thread. It must not throw.
  std::function<void(const hone_message&)> on_message = {};
  std::vector<hone_constant> constants = {};  // specialization constants to bake in
};

// What a call of the C API made, or the reason that it made nothing.
template <class Made, void (*release)(Made*)>
class Answer {
 public:
  explicit operator bool() const { return status_ == HONE_OK; }
  hone_status status() const { return status_; }
  std::string_view error() const { return error_.data(); }

 protected:
  // `function` takes the C options, and where to put what it makes.
  template <class Function>
  void call(const OptimizeOptions& options, Function function) {
    auto receive = [&](const hone_message& message) {
      if (message.kind == HONE_MESSAGE_ERROR) {
        std::string_view(message.text).copy(error_.data(), error_.size() - 1);
      } else if (options.on_message) {
        options.on_message(message);
      }
    };
    const hone_options c_options = {
        options.flags,
        options.passes ? options.passes->c_str() : nullptr,
        [](const hone_message* message, void* user) { (*static_cast<decltype(receive)*>(user))(*message); },
        &receive,
        options.constants.data(),
        options.constants.size()};
    Made* made = nullptr;
    status_ = function(&c_options, &made);
    made_.reset(made);
  }

  const Made* made() const { return made_.get(); }

 private:
  struct Release {
    void operator()(Made* made) const { release(made); }
  };

  hone_status status_ = HONE_INVALID_INPUT;
  std::unique_ptr<Made, Release> made_;
  std::array<char, 1024> error_{};  // in place, so that running out of memory can be reported
};

// An optimized module. Its views live as long as it does.
class OptimizeResult : public Answer<hone_result, hone_free_result> {
 public:
  // These are empty after a failure; the last three also without HONE_STATISTICS.
  std::span<const uint32_t> words() const { return {view().words, view().word_count}; }
  std::span<const std::byte> bytes() const { return std::as_bytes(words()); }
  std::span<const hone_count> counts() const { return {view().counts, view().count_count}; }
  std::span<const hone_phase> phases() const { return {view().phases, view().phase_count}; }
  std::string_view passes() const { return made() != nullptr ? made()->passes : ""; }

 private:
  friend OptimizeResult optimize(std::span<const std::byte> module, const OptimizeOptions& options);
  friend class PreparedModule;

  hone_result view() const { return made() != nullptr ? *made() : hone_result{}; }
};

// A module to make variants of, on any number of threads at once.
class PreparedModule : public Answer<hone_prepared, hone_free_prepared> {
 public:
  explicit PreparedModule(std::span<const std::byte> module, const OptimizeOptions& options = {}) {
    call(options, [&](auto... rest) { return hone_prepare(module.data(), module.size(), rest...); });
  }
  explicit PreparedModule(std::span<const uint32_t> module, const OptimizeOptions& options = {})
      : PreparedModule(std::as_bytes(module), options) {}

  OptimizeResult specialize(const OptimizeOptions& options) const {
    OptimizeResult result;
    result.call(options, [&](auto... rest) { return hone_specialize(made(), rest...); });
    return result;
  }
};

inline OptimizeResult optimize(std::span<const std::byte> module, const OptimizeOptions& options = {}) {
  OptimizeResult result;
  result.call(options, [&](auto... rest) { return hone_optimize(module.data(), module.size(), rest...); });
  return result;
}

inline OptimizeResult optimize(std::span<const uint32_t> module, const OptimizeOptions& options = {}) {
  return optimize(std::as_bytes(module), options);
}

// The stages of a pipeline, linked, in the order given. Its views live as long as it does.
class LinkResult : public Answer<hone_link_result, hone_free_link_result> {
 public:
  // These are empty after a failure.
  std::span<const hone_result> stages() const { return {view().stages, view().stage_count}; }
  std::span<const hone_count> counts() const { return {view().counts, view().count_count}; }

  std::span<const uint32_t> words(size_t stage) const { return {stages()[stage].words, stages()[stage].word_count}; }

 private:
  friend LinkResult link_pipeline(std::span<const hone_stage> stages, const OptimizeOptions& options,
                                  const hone_link_options& link_options);

  hone_link_result view() const { return made() != nullptr ? *made() : hone_link_result{}; }
};

inline LinkResult link_pipeline(std::span<const hone_stage> stages, const OptimizeOptions& options = {},
                                const hone_link_options& link_options = {}) {
  LinkResult result;
  result.call(options, [&](const hone_options* c_options, hone_link_result** made) {
    return hone_link(stages.data(), stages.size(), c_options, &link_options, made);
  });
  return result;
}

}  // namespace hone

#endif
