// The promises of hone.h and hone.hpp, on a module small enough to write out in words.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <future>
#include <hone/hone.hpp>
#include <string>
#include <vector>

extern "C" size_t count_optimized_words_in_c(const uint32_t* words, size_t count);

namespace {

using Words = std::vector<uint32_t>;

constexpr size_t version_word = 1;
constexpr size_t first_instruction_word = 5;

// A compute shader that stores to a local variable, which nothing reads.
Words dead_store_module() {
  Words words = {0x07230203, 0x00010000, 0, 9, 0};
  const auto add = [&](uint32_t opcode, std::initializer_list<uint32_t> operands) {
    words.push_back(uint32_t(operands.size() + 1) << 16 | opcode);
    words.insert(words.end(), operands);
  };
  add(17, {1});                    // OpCapability Shader
  add(14, {0, 1});                 // OpMemoryModel Logical GLSL450
  add(15, {5, 1, 0x6e69616d, 0});  // OpEntryPoint GLCompute %1 "main"
  add(16, {1, 17, 1, 1, 1});       // OpExecutionMode %1 LocalSize 1 1 1
  add(19, {2});                    // %2 = OpTypeVoid
  add(33, {3, 2});                 // %3 = OpTypeFunction %2
  add(21, {4, 32, 0});             // %4 = OpTypeInt 32 0
  add(32, {5, 7, 4});              // %5 = OpTypePointer Function %4
  add(43, {4, 6, 42});             // %6 = OpConstant %4 42
  add(54, {2, 1, 0, 3});           // %1 = OpFunction %2 None %3
  add(248, {7});                   // %7 = OpLabel
  add(59, {5, 8, 7});              // %8 = OpVariable %5 Function
  add(62, {8, 6});                 // OpStore %8 %6
  add(253, {});                    // OpReturn
  add(56, {});                     // OpFunctionEnd
  return words;
}

Words words_of(const hone::OptimizeResult& result) {
  EXPECT_TRUE(result) << result.error();
  return {std::from_range, result.words()};
}

class Api : public testing::Test {
 protected:
  Words module = dead_store_module();
  const Words optimized = words_of(hone::optimize(module));
};

TEST_F(Api, OptimizesFromCAndCpp) {
  EXPECT_LT(optimized.size(), module.size());
  EXPECT_EQ(count_optimized_words_in_c(module.data(), module.size()), optimized.size());
}

TEST_F(Api, AnEmptyListOfPassesIsNotTheDefaultPipeline) {
  EXPECT_GT(words_of(hone::optimize(module, {.passes = ""})).size(), optimized.size());
}

TEST_F(Api, InputMayHaveAnyAlignment) {
  const size_t size = module.size() * sizeof(uint32_t);
  std::vector<std::byte> shifted(size + 1);
  std::memcpy(shifted.data() + 1, module.data(), size);
  EXPECT_EQ(words_of(hone::optimize(std::span(shifted).subspan(1))), optimized);
}

TEST_F(Api, InputMayHaveEitherByteOrder) {
  for (uint32_t& word : module) word = std::byteswap(word);
  EXPECT_EQ(words_of(hone::optimize(module)), optimized);
}

TEST_F(Api, AFailureSendsOneErrorAndClearsTheResult) {
  std::vector<hone_message_kind> kinds;
  const auto record = [](const hone_message* message, void* user) {
    static_cast<decltype(kinds)*>(user)->push_back(message->kind);
    EXPECT_TRUE(message->text && message->variable && message->file);
  };
  const hone_options options = {0, nullptr, record, &kinds, nullptr, 0};
  hone_result stale{};
  hone_result* result = &stale;
  EXPECT_EQ(hone_optimize(nullptr, 0, &options, &result), HONE_INVALID_INPUT);
  EXPECT_EQ(result, nullptr);
  EXPECT_EQ(kinds, std::vector{HONE_MESSAGE_ERROR});
  hone_free_result(result);
}

TEST_F(Api, EveryTruncationIsInvalidInput) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(module));
  for (size_t size = 0; size < bytes.size(); ++size) {
    const std::vector<std::byte> truncated(bytes.begin(), bytes.begin() + size);
    const hone::OptimizeResult result = hone::optimize(truncated);
    EXPECT_EQ(result.status(), HONE_INVALID_INPUT) << size << " bytes";
    EXPECT_NE(result.error(), "");
    EXPECT_TRUE(result.words().empty());
  }
}

TEST_F(Api, ANewerVersionIsAnUnknownFeature) {
  module[version_word] = 0x00010f00;
  EXPECT_EQ(hone::optimize(module).status(), HONE_UNKNOWN_FEATURE);
}

TEST_F(Api, ANewerOpcodeIsAnUnknownFeature) {
  module.insert(module.end() - 2, 1 << 16 | 0xfff0);
  EXPECT_EQ(hone::optimize(module).status(), HONE_UNKNOWN_FEATURE);
}

TEST_F(Api, ANewerCapabilityIsAnUnknownFeature) {
  module.insert(module.begin() + first_instruction_word, {2 << 16 | 17, 0xfff0});
  EXPECT_EQ(hone::optimize(module).status(), HONE_UNKNOWN_FEATURE);
}

TEST_F(Api, AnUnknownPassIsNamed) {
  const hone::OptimizeResult result = hone::optimize(module, {.passes = "no-such-pass"});
  EXPECT_EQ(result.status(), HONE_INVALID_OPTIONS);
  EXPECT_TRUE(result.error().contains("no-such-pass"));
}

TEST_F(Api, EveryListedPassRunsAlone) {
  size_t index = 0;
  for (; hone_pass_name(index); ++index) {
    EXPECT_STRNE(hone_pass_description(index), "");
    EXPECT_TRUE(hone::optimize(module, {.flags = HONE_VERIFY, .passes = hone_pass_name(index)}))
        << hone_pass_name(index);
  }
  EXPECT_GT(index, 0U);
  EXPECT_EQ(hone_pass_description(index), nullptr);
}

TEST_F(Api, StatisticsComeOnlyWhenAsked) {
  const hone::OptimizeResult plain = hone::optimize(module);
  EXPECT_TRUE(plain.counts().empty() && plain.phases().empty() && plain.passes().empty());

  const hone::OptimizeResult result = hone::optimize(module, {.flags = HONE_STATISTICS});
  const std::span<const hone_count> counts = result.counts();
  const auto bytes = std::ranges::find(counts, std::string_view("bytes"), &hone_count::name);
  ASSERT_NE(bytes, counts.end());
  EXPECT_EQ(bytes->before, module.size() * sizeof(uint32_t));
  EXPECT_EQ(bytes->after, result.bytes().size());
  EXPECT_FALSE(result.phases().empty());
}

TEST_F(Api, ListingsComeOnlyWhenAsked) {
  std::vector<hone_message_kind> kinds;
  hone::OptimizeOptions options = {.on_message = [&](const hone_message& message) { kinds.push_back(message.kind); }};
  EXPECT_TRUE(hone::optimize(module, options));
  EXPECT_TRUE(kinds.empty());

  options.flags = HONE_PRINT_IR;
  EXPECT_TRUE(hone::optimize(module, options));
  EXPECT_EQ(kinds, (std::vector{HONE_MESSAGE_IR_BEFORE, HONE_MESSAGE_IR_AFTER}));
}

TEST_F(Api, ThreadsDoNotDisturbEachOther) {
  std::vector<std::future<void>> threads(8);
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (int run = 0; run < 200; ++run) EXPECT_EQ(words_of(hone::optimize(module)), optimized);
    });
  }
}

TEST(Link, SaysWhichStageIsAtFault) {
  const Words words = dead_store_module();
  const hone_stage compute{words.data(), std::span(words).size_bytes(), nullptr}, cut{words.data(), 8, "cut.spv"};
  EXPECT_EQ(hone::link_pipeline(std::array{compute}).error(), "stage 0: it is not a stage of a graphics pipeline");
  const hone::LinkResult result = hone::link_pipeline(std::array{compute, cut});
  EXPECT_EQ(result.status(), HONE_INVALID_INPUT);
  EXPECT_TRUE(result.error().starts_with("cut.spv: ")) << result.error();
  EXPECT_TRUE(result.stages().empty());
}

TEST(Link, RefusesBadArguments) {
  const hone_stage missing{nullptr, 20, nullptr};
  EXPECT_EQ(hone::link_pipeline({}).status(), HONE_INVALID_OPTIONS);
  EXPECT_EQ(hone::link_pipeline(std::array{missing}).status(), HONE_INVALID_OPTIONS);
  EXPECT_EQ(hone::link_pipeline(std::array{hone_stage{}}, {}, {4, 0}).status(), HONE_INVALID_OPTIONS);
  EXPECT_EQ(hone_link(&missing, 1, nullptr, nullptr, nullptr), HONE_INVALID_OPTIONS);
}

}  // namespace
