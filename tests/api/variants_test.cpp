// Prepared modules and their variants, on a module small enough to write out in words.
#include <gtest/gtest.h>

#include <algorithm>
#include <future>
#include <hone/hone.hpp>

namespace {

using Words = std::vector<uint32_t>;

// A fragment shader that writes the square of a signed constant with the SpecId 3 and the name "n".
Words square_module() {
  Words words = {0x07230203, 0x00010000, 0, 10, 0};
  const auto add = [&](uint32_t opcode, std::initializer_list<uint32_t> operands) {
    words.push_back(uint32_t(operands.size() + 1) << 16 | opcode);
    words.insert(words.end(), operands);
  };
  add(17, {1});                       // OpCapability Shader
  add(14, {0, 1});                    // OpMemoryModel Logical GLSL450
  add(15, {4, 1, 0x6e69616d, 0, 6});  // OpEntryPoint Fragment %1 "main" %6
  add(16, {1, 7});                    // OpExecutionMode %1 OriginUpperLeft
  add(5, {7, 'n'});                   // OpName %7 "n"
  add(71, {6, 30, 0});                // OpDecorate %6 Location 0
  add(71, {7, 1, 3});                 // OpDecorate %7 SpecId 3
  add(19, {2});                       // %2 = OpTypeVoid
  add(33, {3, 2});                    // %3 = OpTypeFunction %2
  add(21, {4, 32, 1});                // %4 = OpTypeInt 32 1
  add(32, {5, 3, 4});                 // %5 = OpTypePointer Output %4
  add(59, {5, 6, 3});                 // %6 = OpVariable %5 Output
  add(50, {4, 7, 2});                 // %7 = OpSpecConstant %4 2
  add(52, {4, 8, 132, 7, 7});         // %8 = OpSpecConstantOp %4 IMul %7 %7
  add(54, {2, 1, 0, 3});              // %1 = OpFunction %2 None %3
  add(248, {9});                      // %9 = OpLabel
  add(62, {6, 8});                    // OpStore %6 %8
  add(253, {});                       // OpReturn
  add(56, {});                        // OpFunctionEnd
  return words;
}

hone::OptimizeOptions with(uint32_t id, uint64_t bits, uint32_t flags = 0) {
  return {.constants = {{id, bits, nullptr, nullptr, flags}}};
}

bool holds(const hone::OptimizeResult& result, uint32_t word) { return std::ranges::count(result.words(), word) == 1; }

class Variants : public testing::Test {
 protected:
  const hone::PreparedModule prepared{square_module()};
};

TEST_F(Variants, ThreadsShareAPreparedModule) {
  const auto make_many = [&](uint32_t first) {
    for (uint32_t n = first; n < first + 100; ++n) EXPECT_TRUE(holds(prepared.specialize(with(3, n)), n * n));
  };
  std::vector<std::future<void>> threads;
  for (const uint32_t first : {1000, 1100, 1200, 1300})
    threads.push_back(std::async(std::launch::async, make_many, first));
}

TEST_F(Variants, AreWhatOneStepGives) {
  const hone::OptimizeOptions by_name{.constants = {{0, 0, "n", "-100", 0}}};
  const hone::OptimizeResult variant = prepared.specialize(by_name);
  EXPECT_TRUE(holds(variant, 10'000));
  EXPECT_TRUE(std::ranges::equal(variant.words(), hone::optimize(square_module(), by_name).words()));
}

TEST_F(Variants, BitsMustFitButMayBeSignExtended) {
  EXPECT_TRUE(holds(prepared.specialize(with(3, static_cast<uint64_t>(-100))), 10'000));
  EXPECT_TRUE(holds(prepared.specialize(with(3, static_cast<uint32_t>(-100))), 10'000));
  EXPECT_EQ(prepared.specialize(with(3, uint64_t{1} << 32)).status(), HONE_INVALID_CONSTANT);
}

TEST_F(Variants, AnUnknownIdIsAnErrorUnlessOptional) {
  const hone::OptimizeResult result = prepared.specialize(with(4, 1));
  EXPECT_EQ(result.status(), HONE_INVALID_CONSTANT);
  EXPECT_EQ(result.error(), "the module has no specialization constant 4");
  EXPECT_TRUE(prepared.specialize(with(4, 1, HONE_CONSTANT_OPTIONAL)));
}

TEST_F(Variants, AFailedPreparationHasACauseAndNoVariants) {
  const hone::PreparedModule empty{Words()};
  EXPECT_EQ(empty.status(), HONE_INVALID_INPUT);
  EXPECT_EQ(empty.error(), "the input is empty");
  EXPECT_EQ(empty.specialize({}).status(), HONE_INVALID_OPTIONS);
  const Words module = square_module();
  EXPECT_EQ(hone_prepare(module.data(), module.size() * sizeof(uint32_t), nullptr, nullptr), HONE_INVALID_OPTIONS);
  hone_free_prepared(nullptr);
}

}  // namespace
