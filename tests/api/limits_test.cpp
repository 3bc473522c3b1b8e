// The limits in the manual: what is within them runs, on a small stack, and what is past them is refused.
#include "ir/limits.h"

#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <hone/hone.hpp>

#include "ir/module.h"
#include "shader_words.h"

namespace hone {
namespace {

using Id = ShaderWords::Id;
using Words = ShaderWords::Words;

constexpr size_t small_stack = 256 << 10;
constexpr uint32_t all_reports = HONE_VERIFY | HONE_REMARKS | HONE_PRINT_IR | HONE_STATISTICS;

OptimizeResult optimize_on_small_stack(const Words& module, const OptimizeOptions& options) {
  OptimizeResult result;
  std::function<void()> work = [&] { result = optimize(module, options); };
  pthread_attr_t attributes;
  pthread_t thread{};
  pthread_attr_init(&attributes);
  EXPECT_EQ(pthread_attr_setstacksize(&attributes, small_stack), 0);
  const auto run = [](void* task) -> void* { return (*static_cast<decltype(work)*>(task))(), nullptr; };
  if (pthread_create(&thread, &attributes, run, &work) == 0) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return result;
}

// The output must be within the limits too.
OptimizeResult expect_optimized(const Words& module, uint32_t flags = all_reports) {
  OptimizeResult result = optimize_on_small_stack(module, {.flags = flags});
  EXPECT_TRUE(result) << result.error();
  EXPECT_EQ(optimize(result.words(), {.passes = ""}).error(), "");
  return result;
}

void expect_refused(const OptimizeResult& result, std::string_view cause) {
  EXPECT_EQ(result.status(), HONE_LIMIT_EXCEEDED);
  EXPECT_TRUE(result.error().contains(cause)) << result.error();
}

hone_count count_of(const OptimizeResult& result, std::string_view name) {
  const std::span<const hone_count> counts = result.counts();
  const auto found = std::ranges::find(counts, name, &hone_count::name);
  return found != counts.end() ? *found : hone_count{};
}

uint64_t allowed_growth(const Words& module) { return limits::growth_budget(module.size()); }

TEST(Limits, Size) {
  // Pages that nothing touches cost nothing.
  constexpr size_t most = limits::module_bytes / sizeof(uint32_t);
  const std::unique_ptr<uint32_t[], void (*)(void*)> words(
      static_cast<uint32_t*>(std::calloc(most + 1, sizeof(uint32_t))), std::free);
  words[0] = 0x07230203;
  words[1] = 0x00010000;
  expect_refused(optimize(std::span(words.get(), most + 1)), "256 MiB");
  EXPECT_EQ(optimize(std::span(words.get(), most)).error(), "the instruction at byte 20 has no length");
}

// Opens a construct for each letter in turn: if, switch, loop, and a loop that asks to be unrolled.
Words nest(std::string_view kinds, uint32_t depth, bool returns_from_inside) {
  ShaderWords shader;
  const Id main = shader.begin_function();
  for (uint32_t level = returns_from_inside ? 1 : 0; level < depth; ++level) {
    switch (kinds[level % kinds.size()]) {
      case 'i': shader.open_if(shader.is_below(level + 9)); break;
      case 's': shader.open_switch(shader.read()); break;
      case 'l': shader.open_loop(shader.read()); break;
      default: shader.open_loop(shader.constant(2), LoopControl::Unroll);
    }
    shader.accumulate(level + 1);
  }
  if (returns_from_inside) shader.return_if(shader.is_below(7));
  shader.accumulate(3);
  return shader.finish(main);
}

class Nesting : public testing::TestWithParam<const char*> {};

TEST_P(Nesting, TheDeepestRuns) {
  for (const bool returns : {false, true}) expect_optimized(nest(GetParam(), limits::control_nesting, returns));
}

TEST_P(Nesting, DeeperIsRefused) {
  expect_refused(optimize(nest(GetParam(), limits::control_nesting + 1, false), {.passes = ""}), "deeper than 1023");
  expect_refused(optimize_on_small_stack(nest(GetParam(), 20'000, false), {}), "deeper than 1023");
}

INSTANTIATE_TEST_SUITE_P(Limits, Nesting, testing::Values("i", "s", "l", "u", "lis"),
                         [](const auto& row) { return std::string(row.param); });

// Stores to the innermost member of a variable, copies the whole, and reads the member of the copy.
Words nested_types(Op kind, uint32_t depth) {
  ShaderWords shader;
  const Id one = shader.constant(1), zero = shader.constant(0);
  Id type = shader.uint_type, constant = one;
  for (uint32_t level = 0; level < depth; ++level) {
    type = shader.type(kind, kind == Op::TypeStruct ? Words{type} : Words{type, one});
    constant = shader.global(Op::ConstantComposite, type, {constant});
  }
  const Id main = shader.begin_function();
  const Id first = shader.variable(type, StorageClass::Function),
           second = shader.variable(type, StorageClass::Function);
  const auto member_of = [&](Id variable) {
    Words operands(std::min(depth, limits::type_nesting) + 1, zero);
    operands[0] = variable;
    return shader.value(Op::AccessChain, shader.pointer_to(shader.uint_type, StorageClass::Function), operands);
  };
  shader.add(Op::Store, {first, constant});
  shader.open_if(shader.is_below(5));
  shader.add(Op::Store, {member_of(first), shader.read()});
  shader.close();
  shader.add(Op::Store, {second, shader.value(Op::Load, type, {first})});
  shader.write(shader.value(Op::Load, shader.uint_type, {member_of(second)}));
  return shader.finish(main);
}

TEST(Limits, TypeNesting) {
  for (const Op kind : {Op::TypeStruct, Op::TypeArray}) {
    expect_optimized(nested_types(kind, limits::type_nesting));
    EXPECT_TRUE(optimize_on_small_stack(nested_types(kind, limits::type_nesting), {.passes = "forward,dead-stores"}));
    expect_refused(optimize(nested_types(kind, limits::type_nesting + 1)), "deeper than 255");
  }
}

// The reader compares only so much of two types, so two copies that pass may not make one that does.
TEST(Limits, LogicalCopiesOfHugeTypes) {
  ShaderWords shader;
  Id first = shader.uint_type, second = first;
  for (uint32_t level = 0; level < 13; ++level) {
    first = shader.type(Op::TypeStruct, {first, first});
    second = shader.type(Op::TypeStruct, {second, second});
  }
  const Id from = shader.type(Op::TypeStruct, {first, shader.uint_type});
  const Id between = shader.type(Op::TypeStruct, {second, shader.uint_type});
  const Id to = shader.type(Op::TypeStruct, {first, shader.bool_type}), main = shader.begin_function();
  const Id value = shader.value(Op::Load, from, {shader.variable(from, StorageClass::Input)});
  const Id copy = shader.value(Op::CopyLogical, to, {shader.value(Op::CopyLogical, between, {value})});
  shader.add(Op::Store, {shader.variable(to, StorageClass::Output), copy});
  expect_optimized(shader.finish(main));
}

// Each function calls the one before, `calls` times.
Words call_chain(uint32_t length, uint32_t calls, bool is_conditional) {
  ShaderWords shader;
  Id function = shader.begin_function();
  shader.accumulate(1);
  for (uint32_t i = 0; i < length; ++i) {
    shader.end_function();
    const Id callee = std::exchange(function, shader.begin_function());
    if (is_conditional) shader.open_if(shader.is_below(i + 9));
    for (uint32_t call = 0; call < calls; ++call) shader.accumulate(i + 2), shader.call(callee);
    if (is_conditional) shader.close();
  }
  return shader.finish(function);
}

TEST(Limits, ALongChainOfCalls) {
  const Words module = call_chain(10'000, 1, false);
  EXPECT_EQ(count_of(expect_optimized(module), "calls").after, 0U);
  EXPECT_EQ(count_of(expect_optimized(module, all_reports | HONE_NO_INLINE), "calls").after, 10'000U);
}

TEST(Limits, LongChainsOfValues) {
  ShaderWords shader;
  const Id pair = shader.type(Op::TypeVector, {shader.uint_type, 2});
  const Id pointer_type = shader.pointer_to(shader.uint_type, StorageClass::Private);
  const Id main = shader.begin_function(), input = shader.read();
  Id number = input, vector = shader.global(Op::ConstantNull, pair, {});
  Id pointer = shader.variable(shader.uint_type, StorageClass::Private);
  Id constant = shader.global(Op::SpecConstant, shader.uint_type, {1});
  for (uint32_t i = 0; i < 20'000; ++i) {
    constant = shader.global(Op::SpecConstantOp, shader.uint_type, {grammar(Op::Not).number, constant});
    number = shader.value(i % 2 == 0 ? Op::IAdd : Op::BitwiseAnd, shader.uint_type, {number, input});
    vector = shader.value(Op::CompositeInsert, pair, {number, vector, 0});
    pointer = shader.value(i % 2 == 0 ? Op::CopyObject : Op::AccessChain, pointer_type, {pointer});
  }
  shader.add(Op::Store, {pointer, shader.value(Op::VectorExtractDynamic, shader.uint_type, {vector, constant})});
  shader.write(shader.value(Op::Load, shader.uint_type, {pointer}));
  EXPECT_GT(count_of(expect_optimized(shader.finish(main)), "instructions").after, 20'000U);
}

TEST(Limits, InliningStopsGrowing) {
  const Words module = call_chain(60, 2, false);
  const OptimizeResult result = expect_optimized(module, HONE_STATISTICS);
  EXPECT_GT(count_of(result, "instructions").after, limits::growth / 4);
  EXPECT_LT(count_of(result, "instructions").after, allowed_growth(module));
  EXPECT_GT(count_of(result, "calls").after, 0U);
}

TEST(Limits, InliningStopsNesting) {
  const uint64_t calls = count_of(expect_optimized(call_chain(2'000, 1, true)), "calls").after;
  EXPECT_GT(calls, 0U);
  EXPECT_LE(calls, 2'000 / limits::grown_nesting);
}

TEST(Limits, UnrollingStopsGrowing) {
  constexpr uint32_t loops = 4000;  // each within the limit for one loop
  ShaderWords shader;
  const Id main = shader.begin_function();
  for (uint32_t i = 0; i < loops; ++i) {
    shader.open_loop(shader.constant(64), LoopControl::Unroll);
    shader.accumulate(i + 1);
    shader.close();
  }
  const Words module = shader.finish(main);
  const OptimizeResult result = expect_optimized(module, HONE_STATISTICS);
  EXPECT_LT(count_of(result, "instructions").after, allowed_growth(module));
  EXPECT_GT(count_of(result, "loops").after, 0U);
  EXPECT_LT(count_of(result, "loops").after, loops);
}

// Each function passes a value twice through the one before, and the first through `leaf`.
Id call_tree(ShaderWords& shader, Id type, uint32_t levels, const std::function<Id(Id)>& leaf) {
  const Id signature = shader.type(Op::TypeFunction, {type, type});
  Id callee = 0;
  for (uint32_t level = 0; level <= levels; ++level) {
    const Id function = shader.value(Op::Function, type, {0, signature});
    Id value = shader.value(Op::FunctionParameter, type, {});
    shader.label(shader.fresh());
    if (level == 0) value = leaf(value);
    for (uint32_t call = 0; call < 2 && level > 0; ++call)
      value = shader.value(Op::FunctionCall, type, {callee, value});
    shader.add(Op::ReturnValue, {value}), shader.add(Op::FunctionEnd);
    callee = function;
  }
  return callee;
}

TEST(Limits, InliningWeighsOperands) {
  ShaderWords shader;
  const Id array = shader.type(Op::TypeArray, {shader.uint_type, shader.constant(4000)});
  const Id tree = call_tree(shader, shader.uint_type, 16, [&](Id value) {
    const Id variable = shader.variable(array, StorageClass::Function);
    shader.add(Op::Store, {variable, shader.value(Op::CompositeConstruct, array, Words(4000, value))});
    const Id pointer = shader.pointer_to(shader.uint_type, StorageClass::Function);
    return shader.value(Op::Load, shader.uint_type, {shader.value(Op::AccessChain, pointer, {variable, value})});
  });
  const Id main = shader.begin_function();
  shader.write(shader.value(Op::FunctionCall, shader.uint_type, {tree, shader.read()}));
  const Words module = shader.finish(main);
  const OptimizeResult result = expect_optimized(module, HONE_STATISTICS);
  EXPECT_GT(result.words().size(), limits::growth);
  EXPECT_LT(result.words().size(), 16 * allowed_growth(module));
  EXPECT_GT(count_of(result, "calls").after, 0U);
}

TEST(Limits, JoinedIfsStopGatheringPhis) {
  ShaderWords shader;
  const Id box = shader.type(Op::TypeStruct, {shader.uint_type}), zero = shader.global(Op::ConstantNull, box, {});
  const Id choice = shader.global(Op::SpecConstantTrue, shader.bool_type, {});
  const Id tree = call_tree(shader, box, 12, [&](Id value) {
    const Id variable = shader.variable(box, StorageClass::Function);
    shader.add(Op::Store, {variable, value});
    shader.open_if(choice);
    shader.add(Op::Store, {variable, zero});
    shader.close();
    return shader.value(Op::Load, box, {variable});
  });
  const Id main = shader.begin_function();
  const Id result =
      shader.value(Op::FunctionCall, box, {tree, shader.value(Op::CompositeConstruct, box, {shader.read()})});
  shader.write(shader.value(Op::CompositeExtract, shader.uint_type, {result, 0}));
  const OptimizeResult once =
      optimize(shader.finish(main), {.flags = HONE_STATISTICS, .passes = "inline,promote,fold,branches"});
  EXPECT_GT(count_of(once, "blocks").after, 16U);
  EXPECT_LT(count_of(once, "blocks").after, 256U);
}

TEST(Limits, PromotionStopsGrowing) {
  ShaderWords shader;
  const Id array = shader.type(Op::TypeArray, {shader.uint_type, shader.constant(256)});
  const Id pointer = shader.pointer_to(shader.uint_type, StorageClass::Function);
  const Id zeros = shader.global(Op::ConstantNull, array, {}), main = shader.begin_function();
  Words variables(100);
  for (Id& variable : variables) variable = shader.variable(array, StorageClass::Function);
  const Id trips = shader.read();
  for (uint32_t level = 0; level < 200; ++level) shader.open_loop(trips);
  for (const Id variable : variables) shader.add(Op::Store, {variable, zeros});
  for (uint32_t level = 0; level < 200; ++level) shader.close();
  for (const Id variable : variables) {
    const Id whole = shader.value(Op::Load, array, {variable});
    shader.write(shader.value(Op::Load, shader.uint_type,
                              {shader.value(Op::AccessChain, pointer, {variable, shader.constant(1)})}));
    shader.write(shader.value(Op::CompositeExtract, shader.uint_type, {whole, 0}));
  }
  const Words module = shader.finish(main);
  const OptimizeResult result = optimize(module, {.flags = HONE_STATISTICS | HONE_VERIFY, .passes = "promote"});
  EXPECT_GT(count_of(result, "instructions").after, limits::growth / 2);
  EXPECT_LT(count_of(result, "instructions").after, allowed_growth(module));
}

TEST(Limits, TheOutputsSize) {
  ShaderWords shader;
  const Id tree = call_tree(shader, shader.uint_type, 15, [&](Id value) {
    const Id square = shader.value(Op::IMul, shader.uint_type, {value, value});
    shader.name(square, 8000);
    return square;
  });
  const Id main = shader.begin_function();
  shader.write(shader.value(Op::FunctionCall, shader.uint_type, {tree, shader.read()}));
  const Words module = shader.finish(main);
  expect_refused(optimize(module), "the output would be larger than 256 MiB");
  expect_optimized(module, HONE_STRIP_DEBUG);
}

TEST(Limits, TheArenaIsBounded) {
  Module module(0);
  EXPECT_FALSE(module.allocate<std::byte>(limits::memory / 2).empty());
  EXPECT_THROW(module.allocate<std::byte>(limits::memory / 2), Error);
}

TEST(Limits, SplittingStopsGrowing) {
  constexpr uint32_t depth = 200;
  ShaderWords shader;
  const Id length = shader.constant(256), pointer = shader.pointer_to(shader.uint_type, StorageClass::Function);
  Id type = shader.uint_type;
  for (uint32_t level = 0; level < depth; ++level) type = shader.type(Op::TypeArray, {type, length});
  const Id main = shader.begin_function();
  Words variables(600), chain(depth + 1, shader.constant(0));
  for (Id& variable : variables) variable = shader.variable(type, StorageClass::Function);
  for (const Id variable : variables) {
    chain[0] = variable;
    shader.write(shader.value(Op::Load, shader.uint_type, {shader.value(Op::AccessChain, pointer, chain)}));
  }
  const OptimizeResult result =
      optimize(shader.finish(main), {.flags = HONE_STATISTICS | HONE_VERIFY, .passes = "promote"});
  EXPECT_GT(count_of(result, "loads").after, 500U);
  EXPECT_LT(count_of(result, "loads").after, 600U);
}

// A value that holds an image cannot cross a phi, so it is made again after its loop.
TEST(Limits, ASharedPartIsRemadeOnce) {
  ShaderWords shader;
  Id type = shader.type(Op::TypeSampler);
  const Id sampler = shader.variable(type, StorageClass::UniformConstant), main = shader.begin_function();
  shader.open_loop(shader.read());
  Id value = shader.value(Op::Load, type, {sampler});
  for (uint32_t level = 0; level < 60; ++level) {
    type = shader.type(Op::TypeStruct, {type, type});
    value = shader.value(Op::CompositeConstruct, type, {value, value});
  }
  shader.close();
  shader.value(Op::CopyObject, type, {value});
  const OptimizeResult result = optimize(shader.finish(main), {.passes = ""});
  ASSERT_TRUE(result) << result.error();
  EXPECT_LT(result.words().size(), 2000U);
}

// Each loop needs all the links before its own again, but only once.
TEST(Limits, AChainThatLeavesManyLoopsDoesNotDouble) {
  constexpr uint32_t links = 60;
  ShaderWords shader;
  Id type = shader.type(Op::TypeSampler);
  const Id sampler = shader.variable(type, StorageClass::UniformConstant), main = shader.begin_function();
  Id value = shader.value(Op::Load, type, {sampler});
  for (uint32_t link = 0; link < links; ++link) {
    shader.open_loop(shader.read());
    type = shader.type(Op::TypeStruct, {type, type});
    value = shader.value(Op::CompositeConstruct, type, {value, value});
    shader.close();
  }
  const OptimizeResult result = optimize(shader.finish(main), {.flags = HONE_STATISTICS | HONE_VERIFY, .passes = ""});
  ASSERT_TRUE(result) << result.error();
  EXPECT_LT(count_of(result, "instructions").after, links * links);
}

}  // namespace
}  // namespace hone
