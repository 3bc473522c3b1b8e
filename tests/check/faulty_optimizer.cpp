// Stands in for the library, so that the tests can watch `hone check` find the pass at fault.
//
// The pass "miscompile" turns sums into differences, "corrupt" cuts the module short, "crash" aborts,
// and any other does nothing.
#include <hone/hone.h>

#include <cstdlib>
#include <cstring>

#include "../../tools/check/editor.h"

namespace {

using namespace hone::check;

struct Result : hone_result {
  Words storage;
};

}  // namespace

hone_status hone_optimize(const void* bytes, size_t size, const hone_options* options, hone_result** result) {
  const char* passes = options->passes != nullptr ? options->passes : "first,second,miscompile,fourth,fifth";
  const auto runs = [&](const char* pass) { return std::strstr(passes, pass) != nullptr; };
  if (runs("crash")) std::abort();
  const auto* words = static_cast<const uint32_t*>(bytes);
  Editor editor(Module({words, words + size / 4}));
  for (Instruction& instruction : editor.code) {
    if (runs("miscompile") && instruction.opcode == Op::OpIAdd) instruction.opcode = Op::OpISub;
  }
  if (runs("corrupt")) editor.code.pop_back();
  auto* made = new Result{{.passes = passes}, editor.finish()};
  made->words = made->storage.data();
  made->word_count = made->storage.size();
  *result = made;
  return HONE_OK;
}

void hone_free_result(hone_result* result) { delete static_cast<Result*>(result); }
const char* hone_pass_name(size_t /*index*/) { return nullptr; }
const char* hone_pass_description(size_t /*index*/) { return nullptr; }
