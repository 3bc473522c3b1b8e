// What hone does with the heap, seen through replacements of the global `new` and `delete`.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <hone/hone.hpp>
#include <new>

#include "shader_words.h"

namespace {

// Of this thread.
struct Heap {
  uint64_t allocations = 0;
  uint64_t releases = 0;
  uint64_t bytes = 0;
  uint64_t allowed = UINT64_MAX;  // allocations, after which all fail
};
thread_local Heap heap;

// Inlined, these would look to GCC like `malloc` paired with `delete`.
[[gnu::noinline]] void* allocate(size_t size, size_t alignment) {
  void* memory = nullptr;
  if (heap.allocations >= heap.allowed || posix_memalign(&memory, std::max(alignment, sizeof(void*)), size) != 0)
    throw std::bad_alloc();
  ++heap.allocations;
  heap.bytes += size;
  return memory;
}

[[gnu::noinline]] void release(void* memory) {
  heap.releases += memory != nullptr ? 1 : 0;
  std::free(memory);
}

}  // namespace

void* operator new(size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(size_t size, std::align_val_t alignment) { return allocate(size, static_cast<size_t>(alignment)); }
void* operator new(size_t size, const std::nothrow_t&) noexcept try {
  return operator new(size);
} catch (const std::bad_alloc&) {
  return nullptr;
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { release(memory); }

namespace hone {
namespace {

// Gives most passes something to do.
ShaderWords::Words busy_shader(ShaderWords::Id first_id = 1) {
  ShaderWords shader(first_id);
  const auto callee = shader.begin_function();
  shader.open_loop(shader.read());
  shader.return_if(shader.is_below(7));
  shader.accumulate(3);
  shader.close();
  shader.end_function();
  const auto main = shader.begin_function();
  const auto local = shader.variable(shader.uint_type, StorageClass::Function);
  shader.add(Op::Store, {local, shader.read()});
  shader.call(callee);
  shader.open_loop(shader.constant(3), LoopControl::Unroll);
  shader.open_switch(shader.value(Op::Load, shader.uint_type, {local}));
  shader.call(callee);
  shader.add(Op::Store, {local, shader.constant(5)});
  return shader.finish(main);
}

struct Outcome {
  hone_status status;
  Heap heap;
};

Outcome optimize_with(uint64_t allowed, const ShaderWords::Words& module, uint32_t flags) {
  heap = {.allowed = allowed};
  const hone_status status = optimize(module, {.flags = flags}).status();
  return {status, std::exchange(heap, {})};
}

void expect_every_failure_reported(const ShaderWords::Words& module, uint32_t flags, hone_status usual) {
  const Outcome whole = optimize_with(UINT64_MAX, module, flags);
  ASSERT_EQ(whole.status, usual);
  ASSERT_GT(whole.heap.allocations, 0U);
  for (uint64_t allowed = 0; allowed < whole.heap.allocations; ++allowed) {
    const Outcome outcome = optimize_with(allowed, module, flags);
    ASSERT_EQ(outcome.status, HONE_OUT_OF_MEMORY) << "after " << allowed << " allocations";
    ASSERT_EQ(outcome.heap.releases, outcome.heap.allocations) << "after " << allowed << " allocations";
  }
}

TEST(Memory, AnyAllocationMayFail) {
  expect_every_failure_reported(busy_shader(), 0, HONE_OK);
  expect_every_failure_reported(busy_shader(1'000'000), (HONE_STATISTICS << 1) - 1, HONE_OK);
}

TEST(Memory, AnyAllocationMayFailOnTheWayToAnError) {
  ShaderWords::Words module = busy_shader();
  module.pop_back();
  expect_every_failure_reported(module, 0, HONE_INVALID_INPUT);
}

TEST(Memory, HugeIdsCostLittle) {
  const ShaderWords::Words module = busy_shader();
  ShaderWords::Words huge_bound = module;
  huge_bound[3] = UINT32_MAX;
  const uint64_t usual = optimize_with(UINT64_MAX, module, 0).heap.bytes;
  const OptimizeResult expected = optimize(module);
  for (const ShaderWords::Words& huge : {huge_bound, busy_shader(UINT32_MAX - 1000)}) {
    EXPECT_LT(optimize_with(UINT64_MAX, huge, 0).heap.bytes, usual + (16 << 10));
    EXPECT_TRUE(std::ranges::equal(optimize(huge).words(), expected.words()));
  }
}

}  // namespace
}  // namespace hone
