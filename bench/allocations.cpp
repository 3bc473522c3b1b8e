// glibc lets a program replace malloc, for its shared libraries too. These replacements count, and
// leave the work to glibc's own. A sanitizer replaces malloc as well, so the two do not mix.
#include "allocations.h"

#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

extern "C" {
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void __libc_free(void* block);
}

namespace hone::bench {
namespace {

struct Tally {
  size_t allocations = 0;
  ptrdiff_t bytes = 0;
  ptrdiff_t peak_bytes = 0;
};

// Volatile, since compilers assume that malloc reads none of the program's variables.
Tally* volatile active_tally = nullptr;

void* count_taken(void* block) {
  if (Tally* tally = active_tally; tally && block) {
    ++tally->allocations;
    tally->bytes += ptrdiff_t(malloc_usable_size(block));
    tally->peak_bytes = std::max(tally->peak_bytes, tally->bytes);
  }
  return block;
}

void* count_returned(void* block) {
  if (Tally* tally = active_tally) tally->bytes -= ptrdiff_t(malloc_usable_size(block));
  return block;
}

}  // namespace

HeapUse measure_heap(const std::function<void()>& work) {
  static Tally tally;
  tally = {};
  active_tally = &tally;
  work();
  active_tally = nullptr;
  return {tally.allocations, size_t(tally.peak_bytes)};
}

}  // namespace hone::bench

using hone::bench::count_returned;
using hone::bench::count_taken;

extern "C" {
void* malloc(size_t size) noexcept { return count_taken(__libc_malloc(size)); }
void* calloc(size_t nmemb, size_t size) noexcept { return count_taken(__libc_calloc(nmemb, size)); }
void* realloc(void* ptr, size_t size) noexcept { return count_taken(__libc_realloc(count_returned(ptr), size)); }
void* aligned_alloc(size_t alignment, size_t size) noexcept { return count_taken(__libc_memalign(alignment, size)); }
void free(void* ptr) noexcept { __libc_free(count_returned(ptr)); }

int posix_memalign(void** memptr, size_t alignment, size_t size) noexcept {
  *memptr = aligned_alloc(alignment, size);
  return *memptr ? 0 : ENOMEM;
}
}
