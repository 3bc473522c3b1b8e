// libFuzzer's way into hone: any bytes must give a module, or an error that blames the input.
//
// The header's fifth word, which SPIR-V reserves, chooses the options. So an input is still a module
// that the command line reads.
//
//   bits 0 to 16    hone_flag bits; the IR is always verified, so HONE_VERIFY's bit says what follows
//   bits 17 to 31   if it is set, three passes to run in place of the pipeline, by five bits of index;
//                   otherwise, unless 0, two bits of a specialization constant's id and then its value
#include <hone/hone.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

constexpr size_t options_offset = 16;
constexpr uint32_t flag_bits = 17;

std::string passes_of(uint32_t word) {
  std::string passes;
  for (uint32_t shift = flag_bits; shift < 32; shift += 5) {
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
  const uint32_t choice = word >> flag_bits;
  const std::string passes = passes_of(word);
  const hone_constant constant{choice & 3, choice >> 2, nullptr, nullptr, HONE_CONSTANT_OPTIONAL};
  std::string error;
  hone_options options{(word & ((1U << flag_bits) - 1)) | HONE_VERIFY, nullptr, keep_error, &error, &constant, 0};
  if ((word & (HONE_INLINE_ALL | HONE_LEGALIZE_HLSL)) != 0) options.flags &= ~HONE_NO_INLINE;
  if ((word & HONE_VERIFY) != 0) {
    options.passes = passes.c_str();
  } else if (choice != 0) {
    options.constant_count = 1;
  }

  hone_result* result = nullptr;
  const hone_status status = hone_optimize(data, size, &options, &result);
  hone_free_result(result);
  const bool blames_input = status == HONE_INVALID_INPUT || status == HONE_UNKNOWN_FEATURE ||
                            status == HONE_LIMIT_EXCEEDED || status == HONE_INVALID_CONSTANT;
  if (status == HONE_OK || (blames_input && !error.empty())) return 0;
  std::fprintf(stderr, "hone: status %d with flags %#x and passes %s: %s\n", status, options.flags,
               options.passes != nullptr ? options.passes : "(default)", error.c_str());
  std::abort();
}
