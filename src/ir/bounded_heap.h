// The last line of defence against growth: budgets that each hold may still multiply.
#pragma once

#include <memory_resource>

#include "ir/error.h"

namespace hone {

// For an arena, which frees nothing before its end.
class BoundedHeap : public std::pmr::memory_resource {
 public:
  explicit BoundedHeap(uint64_t limit) : limit_(limit) {}

 private:
  void* do_allocate(size_t bytes, size_t alignment) override {
    if ((taken_ += bytes) > limit_)
      fail(Fault::limit_exceeded, "optimizing the module would take more than {} MiB", limit_ >> 20);
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, size_t bytes, size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  uint64_t limit_;
  uint64_t taken_ = 0;
};

}  // namespace hone
