// A process that lives for a millisecond spends much of it in page faults. Touching 2 MiB of fresh
// heap takes 512 of them, about 700 microseconds in a virtual machine; as one transparent huge page
// it takes 50. So the heap is grown once, by address space alone, and marked for huge pages.
#include "heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace hone::cli {

void put_heap_on_huge_pages() {
#if __GLIBC__ == 2 && __GLIBC_MINOR__ >= 33  // for mallinfo2
  constexpr uintptr_t huge_page = uintptr_t{2} << 20;
  constexpr int reserve = 256 << 20;
  constexpr int usual_top_pad = 128 << 10;
  constexpr int highest_mmap_threshold = 32 << 20;

  mallopt(M_MMAP_THRESHOLD, highest_mmap_threshold);
  mallopt(M_TRIM_THRESHOLD, 2 * reserve);

  // A filler, never touched or freed, grows the heap and takes up all that lies before a huge page.
  // It stops short by malloc's own header, since writing that would map the page as small ones.
  constexpr uintptr_t headers = 64;
  const uintptr_t top = reinterpret_cast<uintptr_t>(sbrk(0));
  const uintptr_t start = (top + 2 * headers + huge_page) & ~(huge_page - 1);
  const uintptr_t first_free = top - mallinfo2().keepcost;
  mallopt(M_TOP_PAD, reserve);
  [[maybe_unused]] static void* volatile filler = std::malloc(start - first_free - headers);
  mallopt(M_TOP_PAD, usual_top_pad);

  const uintptr_t end = reinterpret_cast<uintptr_t>(sbrk(0));
  if (end > start) madvise(reinterpret_cast<void*>(start), end - start, MADV_HUGEPAGE);
#endif
}

}  // namespace hone::cli
