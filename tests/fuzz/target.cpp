// libFuzzer's way into hone: any bytes must give a module, or an error that blames the input.
//
// The header's fifth word, which SPIR-V reserves, chooses the options. So an input is still a module
// that the command line reads.
//
//   bits 0 to 10    hone_flag bits; HONE_VERIFY is always set
//   bit 11          run the passes below in place of the pipeline
//   bits 12 to 31   four passes, five bits each, by their index; one past the last is left out
#include <hone/hone.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

constexpr size_t options_offset = 16;
constexpr uint32_t chooses_passes = HONE_STATISTICS << 1;

std::string passes_of(uint32_t word) {
  std::string passes;
  for (uint32_t shift = 12; shift < 32; shift += 5) {
    if (const char* name = hone_pass_name(word >> shift & 31)) (passes += passes.empty() ? "" : ",") += name;
  }
  return passes;
}

void keep_error(const hone_message* message, void* error) {
  if (message->kind == HONE_MESSAGE_ERROR) *static_cast<std::string*>(error) = message->text;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  uint32_t word = 0;
  if (size >= options_offset + sizeof word) std::memcpy(&word, data + options_offset, sizeof word);
  const std::string passes = passes_of(word);
  std::string error;
  const hone_options options{(word & (chooses_passes - 1)) | HONE_VERIFY,
                             (word & chooses_passes) != 0 ? passes.c_str() : nullptr, keep_error, &error};
  hone_result* result = nullptr;
  const hone_status status = hone_optimize(data, size, &options, &result);
  hone_free_result(result);
  const bool blames_input =
      status == HONE_INVALID_INPUT || status == HONE_UNKNOWN_FEATURE || status == HONE_LIMIT_EXCEEDED;
  if (status == HONE_OK || (blames_input && !error.empty())) return 0;
  std::fprintf(stderr, "hone: status %d with flags %#x and passes %s: %s\n", status, options.flags,
               options.passes != nullptr ? options.passes : "(default)", error.c_str());
  std::abort();
}
