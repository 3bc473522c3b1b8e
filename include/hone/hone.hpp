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

#include "hone.h"

namespace hone {

struct OptimizeOptions {
  uint32_t flags = 0;                      // hone_flag bits
  std::optional<std::string> passes = {};  // comma-separated, in place of the default pipeline; "" for none
  // Receives remarks and IR listings, on the calling thread. It must not throw.
  std::function<void(const hone_message&)> on_message = {};
};

// An optimized module, or the reason that there is none. Its views live as long as it does.
class OptimizeResult {
 public:
  explicit operator bool() const { return status_ == HONE_OK; }
  hone_status status() const { return status_; }
  std::string_view error() const { return error_.data(); }

  // These are empty after a failure; the last three also without HONE_STATISTICS.
  std::span<const uint32_t> words() const { return {view().words, view().word_count}; }
  std::span<const std::byte> bytes() const { return std::as_bytes(words()); }
  std::span<const hone_count> counts() const { return {view().counts, view().count_count}; }
  std::span<const hone_phase> phases() const { return {view().phases, view().phase_count}; }
  std::string_view passes() const { return result_ ? result_->passes : ""; }

 private:
  friend OptimizeResult optimize(std::span<const std::byte> module, const OptimizeOptions& options);

  struct Free {
    void operator()(hone_result* result) const { hone_free_result(result); }
  };

  hone_result view() const { return result_ ? *result_ : hone_result{}; }

  hone_status status_ = HONE_INVALID_INPUT;
  std::unique_ptr<hone_result, Free> result_;
  std::array<char, 1024> error_{};  // in place, so that running out of memory can be reported
};

inline OptimizeResult optimize(std::span<const std::byte> module, const OptimizeOptions& options = {}) {
  OptimizeResult result;
  auto receive = [&](const hone_message& message) {
    if (message.kind == HONE_MESSAGE_ERROR) {
      std::string_view(message.text).copy(result.error_.data(), result.error_.size() - 1);
    } else if (options.on_message) {
      options.on_message(message);
    }
  };
  const hone_options c_options = {
      options.flags, options.passes ? options.passes->c_str() : nullptr,
      [](const hone_message* message, void* user) { (*static_cast<decltype(receive)*>(user))(*message); }, &receive};
  hone_result* c_result = nullptr;
  result.status_ = hone_optimize(module.data(), module.size(), &c_options, &c_result);
  result.result_.reset(c_result);
  return result;
}

inline OptimizeResult optimize(std::span<const uint32_t> module, const OptimizeOptions& options = {}) {
  return optimize(std::as_bytes(module), options);
}

}  // namespace hone

#endif
