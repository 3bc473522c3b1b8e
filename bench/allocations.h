// Counts what a piece of code takes from the heap, whichever library it is in.
#pragma once

#include <cstddef>
#include <functional>

namespace hone::bench {

struct HeapUse {
  size_t allocations = 0;
  size_t peak_bytes = 0;  // above what was in use at the start
};

// For one thread. Counting is slow, so runs are either counted or timed.
HeapUse measure_heap(const std::function<void()>& work);

}  // namespace hone::bench
