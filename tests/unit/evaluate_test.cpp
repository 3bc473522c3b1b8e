// The constant evaluator against worked examples, the host's own arithmetic, and shapes that do not fit.
#include "rules/evaluate.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

namespace hone {
namespace {

using enum Op;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <typename Value, typename Convert>
Lanes constant(ScalarKind kind, uint8_t width, std::initializer_list<Value> values, Convert convert) {
  Lanes lanes{{kind, width, 0}};
  for (const Value value : values) lanes.bits.at(lanes.shape.lanes++) = convert(value) & low_bits(width);
  return lanes;
}

Lanes ints(uint8_t width, std::initializer_list<int64_t> values) {
  return constant(ScalarKind::integer, width, values, [](int64_t value) { return static_cast<uint64_t>(value); });
}
Lanes floats(uint8_t width, std::initializer_list<double> values) {
  return constant(ScalarKind::floating, width, values, [&](double value) { return float_bits(value, width); });
}
Lanes bools(std::initializer_list<bool> values) {
  return constant(ScalarKind::boolean, 1, values, [](bool value) { return value ? 1U : 0U; });
}
Lanes i8(int64_t value) { return ints(8, {value}); }
Lanes i32(int64_t value) { return ints(32, {value}); }
Lanes i64(int64_t value) { return ints(64, {value}); }
Lanes f16(double value) { return floats(16, {value}); }
Lanes f32(double value) { return floats(32, {value}); }
Lanes f64(double value) { return floats(64, {value}); }

testing::AssertionResult gives(Op op, const std::vector<Lanes>& operands, const Lanes& expected,
                               FloatControls controls = {}) {
  const std::optional<Lanes> result = evaluate(op, expected.shape, operands, controls);
  if (!result) return testing::AssertionFailure() << "no result";
  if (*result == expected) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(result->bits) << " instead of "
                                     << testing::PrintToString(expected.bits);
}

// The result has the first operand's shape.
bool has_result(Op op, const std::vector<Lanes>& operands, FloatControls controls = {}) {
  return evaluate(op, operands[0].shape, operands, controls).has_value();
}

bool converts(Op op, const Lanes& operand, const Lanes& like, FloatControls controls = {}) {
  return evaluate(op, like.shape, {&operand, 1}, controls).has_value();
}

TEST(EvaluateInteger, WrapsAtEveryWidth) {
  for (const uint8_t width : {8, 16, 32, 64}) {
    const auto largest = static_cast<int64_t>(low_bits(width - 1));
    const Lanes smallest = ints(width, {-largest - 1});
    EXPECT_TRUE(gives(IAdd, {ints(width, {largest}), ints(width, {1})}, smallest));
    EXPECT_TRUE(gives(IMul, {ints(width, {-3, 5}), ints(width, {7, -1})}, ints(width, {-21, -5})));
    EXPECT_TRUE(gives(SNegate, {smallest}, smallest));
    EXPECT_TRUE(gives(GlslSAbs, {smallest}, smallest));
    EXPECT_TRUE(gives(SDiv, {ints(width, {-7}), ints(width, {2})}, ints(width, {-3})));
    EXPECT_TRUE(gives(UDiv, {ints(width, {-1}), ints(width, {2})}, ints(width, {largest})));
    EXPECT_TRUE(gives(ShiftRightArithmetic, {smallest, i8(width - 1)}, ints(width, {-1})));
    EXPECT_TRUE(gives(BitReverse, {ints(width, {1})}, smallest));
    EXPECT_TRUE(gives(BitCount, {ints(width, {-1})}, i32(width)));
    EXPECT_TRUE(gives(SLessThan, {smallest, ints(width, {0})}, bools({true})));
    EXPECT_TRUE(gives(ULessThan, {smallest, ints(width, {0})}, bools({false})));
    EXPECT_FALSE(has_result(SDiv, {smallest, ints(width, {-1})}));
    EXPECT_FALSE(has_result(ShiftLeftLogical, {smallest, i32(width)}));
  }
}

TEST(EvaluateInteger, LeavesWhatIsUndefined) {
  for (const Op op : {UDiv, SDiv, UMod, SRem, SMod}) EXPECT_FALSE(has_result(op, {ints(32, {4, 4}), ints(32, {2, 0})}));
  for (const Op op : {SRem, SMod}) {
    EXPECT_TRUE(gives(op, {i32(7), i32(3)}, i32(1)));
    EXPECT_FALSE(has_result(op, {i32(-7), i32(3)}));
    EXPECT_FALSE(has_result(op, {i32(7), i32(-3)}));
  }
  EXPECT_FALSE(has_result(ShiftRightLogical, {i8(1), i32(256)}));
  EXPECT_FALSE(has_result(GlslUClamp, {i32(0), i32(-1), i32(1)}));
  EXPECT_TRUE(gives(GlslSClamp, {i32(5), i32(-1), i32(1)}, i32(1)));
}

TEST(EvaluateInteger, BitFields) {
  EXPECT_TRUE(gives(BitFieldUExtract, {ints(32, {0xabcd, 0x120}), i8(4), i64(8)}, ints(32, {0xbc, 0x12})));
  EXPECT_TRUE(gives(BitFieldSExtract, {i32(0xabcd), i8(4), i8(8)}, i32(-0x44)));
  EXPECT_TRUE(gives(BitFieldSExtract, {i64(-1), i8(64), i8(0)}, i64(0)));
  EXPECT_TRUE(gives(BitFieldInsert, {i32(0xabcd), i32(0xf12), i32(4), i8(8)}, i32(0xa12d)));
  EXPECT_TRUE(gives(BitFieldInsert, {i64(1), i64(-2), i32(0), i32(64)}, i64(-2)));
  EXPECT_FALSE(has_result(BitFieldUExtract, {i32(1), i32(30), i32(3)}));
  EXPECT_FALSE(has_result(BitFieldUExtract, {i32(1), i64(-1), i64(2)}));
  EXPECT_TRUE(gives(GlslFindILsb, {ints(32, {0, 12})}, ints(32, {-1, 2})));
  EXPECT_FALSE(has_result(GlslFindILsb, {i64(0)}));
  EXPECT_TRUE(gives(GlslFindUMsb, {ints(32, {0, 12, -1})}, ints(32, {-1, 3, 31})));
  EXPECT_TRUE(gives(GlslFindSMsb, {ints(32, {0, 12, -1, -5})}, ints(32, {-1, 3, -1, 2})));
}

TEST(EvaluateInteger, DotProducts) {
  const Lanes a = i32(0x01ff0280);  // -128, 2, -1, 1
  const Lanes b = i32(0x05ff0301);  // 1, 3, -1, 5
  EXPECT_TRUE(gives(SDot, {a, b}, i32(-128 + 6 + 1 + 5)));
  EXPECT_TRUE(gives(UDot, {a, b}, i32(128 + 6 + 255 * 255 + 5)));
  EXPECT_TRUE(gives(SUDot, {a, b}, i32(-128 + 6 - 255 + 5)));
  EXPECT_TRUE(gives(SDot, {ints(8, {100, 100}), ints(8, {2, 1})}, i8(300)));
  EXPECT_TRUE(gives(SDotAccSat, {ints(8, {10, -3}), ints(8, {10, 1}), i8(100)}, i8(127)));
  EXPECT_TRUE(gives(SDotAccSat, {ints(8, {10, -3}), ints(8, {-10, -1}), i8(-100)}, i8(-128)));
  EXPECT_TRUE(gives(SUDotAccSat, {a, b, i32(400)}, i32(28)));
  EXPECT_TRUE(gives(UDotAccSat, {a, b, i64(-5)}, i64(-1)));
  const std::vector overflowing{ints(8, {100, 100}), ints(8, {1, 1}), i8(-100)};
  EXPECT_FALSE(evaluate(SDotAccSat, i8(0).shape, overflowing, {}));
}

TEST(EvaluateBits, MovesThem) {
  EXPECT_TRUE(gives(Bitcast, {ints(8, {1, 2, 3, 4})}, i32(0x04030201)));
  EXPECT_TRUE(gives(Bitcast, {ints(64, {0x200000001, -1})}, ints(32, {1, 2, -1, -1})));
  EXPECT_TRUE(gives(Bitcast, {f32(1)}, ints(16, {0, 0x3f80})));
  EXPECT_FALSE(converts(Bitcast, i32(0), i64(0)));
  EXPECT_TRUE(gives(GlslPackDouble2x32, {ints(32, {0, 0x3ff00000})}, f64(1)));
  EXPECT_FALSE(converts(GlslPackDouble2x32, ints(32, {0, 0x7ff00000}), f64(0)));
  EXPECT_TRUE(gives(Select, {bools({true, false}), ints(8, {1, 2}), ints(8, {3, 4})}, ints(8, {1, 4})));
  EXPECT_TRUE(gives(Select, {bools({true}), ints(8, {1, 2}), ints(8, {3, 4})}, ints(8, {1, 2})));
  EXPECT_TRUE(gives(Any, {bools({false, true})}, bools({true})));
  EXPECT_TRUE(gives(All, {bools({false, true})}, bools({false})));
  EXPECT_TRUE(gives(LogicalNot, {bools({false, true})}, bools({true, false})));
  EXPECT_TRUE(gives(SConvert, {i8(-2)}, i64(-2)));
  EXPECT_TRUE(gives(UConvert, {i8(-2)}, i64(254)));
}

TEST(EvaluateFloat, EveryHalfSurvivesAndTiesGoToEven) {
  for (uint64_t bits = 0; bits < 0x7c00; ++bits) {
    const double value = float_value(bits, 16);
    const double next = bits == 0x7bff ? 65536 : float_value(bits + 1, 16);
    const double tie = (value + next) / 2;
    ASSERT_EQ(float_bits(-value, 16), bits | 0x8000);
    ASSERT_EQ(float_bits(tie, 16), bits + (bits & 1));
    ASSERT_EQ(float_bits(std::nextafter(tie, 0), 16), bits);
    ASSERT_EQ(float_bits(std::nextafter(tie, infinity), 16), bits + 1);
  }
  EXPECT_EQ(float_value(0x3c00, 16), 1);
  EXPECT_EQ(float_value(0xfc00, 16), -infinity);
}

TEST(EvaluateFloat, MatchesTheHostsSinglePrecision) {
  std::mt19937_64 random(1);
  const auto any_float = [&] { return std::bit_cast<float>(static_cast<uint32_t>(random())); };
  for (int trial = 0; trial < 50000; ++trial) {
    const float a = any_float();
    const float b = any_float();
    const float c = trial % 2 == 0 ? any_float() : -a * b;
    const uint64_t whole = random() >> (trial % 64);
    ASSERT_TRUE(gives(FAdd, {f32(a), f32(b)}, f32(a + b)));
    ASSERT_TRUE(gives(FMul, {f32(a), f32(b)}, f32(a * b)));
    ASSERT_TRUE(gives(FDiv, {f32(a), f32(b)}, f32(a / b)));
    ASSERT_TRUE(gives(FmaKHR, {f32(a), f32(b), f32(c)}, f32(std::fma(a, b, c))));
    ASSERT_TRUE(gives(ConvertUToF, {i64(static_cast<int64_t>(whole))}, f32(static_cast<float>(whole))));
  }
}

TEST(EvaluateFloat, Conversions) {
  EXPECT_TRUE(gives(ConvertSToF, {i64(-(int64_t{1} << 60) - (int64_t{1} << 36) - 1)}, f32(-0x1.000002p60)));
  EXPECT_TRUE(gives(ConvertSToF, {i8(-1)}, f16(-1)));
  EXPECT_TRUE(gives(ConvertFToS, {f32(-128.9)}, i8(-128)));
  EXPECT_TRUE(gives(ConvertFToU, {f64(0x1p63)}, i64(std::numeric_limits<int64_t>::min())));
  EXPECT_FALSE(converts(ConvertFToS, f64(0x1p63), i64(0)));
  EXPECT_FALSE(converts(ConvertFToU, f32(-1), i32(0)));
  EXPECT_FALSE(converts(ConvertFToU, f32(not_a_number), i32(0)));
  EXPECT_TRUE(gives(FConvert, {f64(1 + 0x1p-11 + 0x1p-40)}, f16(1 + 0x1p-10)));
  EXPECT_TRUE(gives(QuantizeToF16, {floats(32, {1e-5, 1e5, 1.0001})}, floats(32, {0, infinity, 1})));
}

TEST(EvaluateFloat, NansAndZeros) {
  const Lanes nan = f32(not_a_number);
  EXPECT_EQ(nan.bits[0], 0x7fc00000U);
  EXPECT_TRUE(gives(FSub, {f32(infinity), f32(infinity)}, nan));
  EXPECT_TRUE(gives(FUnordLessThan, {nan, f32(1)}, bools({true})));
  EXPECT_TRUE(gives(FOrdNotEqual, {nan, f32(1)}, bools({false})));
  EXPECT_TRUE(gives(GlslNMin, {nan, f32(1)}, f32(1)));
  EXPECT_TRUE(gives(GlslNClamp, {nan, f32(1), f32(2)}, f32(1)));
  EXPECT_FALSE(has_result(GlslFMin, {nan, f32(1)}));
  EXPECT_TRUE(gives(FAdd, {f32(-0.0), f32(0)}, f32(0)));
  EXPECT_TRUE(gives(FNegate, {f16(0)}, f16(-0.0)));
  EXPECT_TRUE(gives(GlslFMax, {f32(-0.0), f32(0)}, f32(0)));
  EXPECT_FALSE(has_result(GlslFMax, {f32(-0.0), f32(0)}, {.preserve_specials = 32}));
}

TEST(EvaluateFloat, LeavesWhatIsUndefined) {
  for (const Op op : {FDiv, FRem, FMod, GlslAtan2, GlslPow}) EXPECT_FALSE(has_result(op, {f32(0), f32(0)}));
  for (const Op op : {GlslSqrt, GlslInverseSqrt, GlslLog, GlslLog2, GlslAsin, GlslAcos, GlslAcosh, GlslAtanh}) {
    EXPECT_FALSE(has_result(op, {f32(-2)}));
  }
  EXPECT_FALSE(has_result(GlslPow, {f32(-2), f32(2)}));
  EXPECT_FALSE(has_result(GlslFClamp, {f32(0), f32(2), f32(1)}));
  EXPECT_FALSE(has_result(GlslSmoothStep, {f32(1), f32(1), f32(1)}));
  EXPECT_FALSE(has_result(GlslNormalize, {floats(32, {0, 0})}));
  EXPECT_FALSE(has_result(GlslNormalize, {floats(32, {1e30, 0})}));
  EXPECT_FALSE(has_result(GlslRound, {f32(2.5)}));
  EXPECT_FALSE(has_result(GlslLdexp, {f32(0x1p-100), i32(129)}));
  EXPECT_FALSE(has_result(GlslFma, {f32(1 + 0x1p-20), f32(1 - 0x1p-20), f32(-1)}));
  EXPECT_FALSE(has_result(GlslSin, {f64(1)}));
}

TEST(EvaluateFloat, ObeysTheControls) {
  const FloatControls flush{.flush_denormals = 32};
  EXPECT_TRUE(gives(FMul, {f32(0x1p-100), f32(0x1p-30)}, f32(0x1p-130)));
  EXPECT_FALSE(has_result(FMul, {f32(0x1p-100), f32(0x1p-30)}, flush));
  EXPECT_FALSE(has_result(FMul, {f32(0x1p-130), f32(0x1p30)}, flush));
  EXPECT_TRUE(has_result(FMul, {f16(0x1p-20), f16(2)}, flush));
  EXPECT_FALSE(converts(FConvert, f32(0x1p-130), f64(0), flush));
  EXPECT_FALSE(has_result(FMul, {f64(0x1p-600), f64(0x1p-600)}));

  const FloatControls toward_zero{.round_toward_zero = 16 | 32 | 64};
  for (const uint8_t width : {16, 32, 64}) {
    EXPECT_TRUE(gives(FDiv, {floats(width, {3}), floats(width, {4})}, floats(width, {0.75}), toward_zero));
    EXPECT_FALSE(has_result(FDiv, {floats(width, {1}), floats(width, {3})}, toward_zero));
    EXPECT_FALSE(has_result(GlslSqrt, {floats(width, {2})}, toward_zero));
  }
  EXPECT_FALSE(has_result(FSub, {f32(1), f32(0x1p-100)}, toward_zero));
  EXPECT_FALSE(has_result(FMul, {f64(0x1p1000), f64(0x1p1000)}, toward_zero));
  EXPECT_FALSE(converts(ConvertUToF, i64(-1), f64(0), toward_zero));
}

TEST(EvaluateFloat, Formulas) {
  const auto vector = [](std::initializer_list<double> values) { return floats(32, values); };
  EXPECT_TRUE(gives(FMod, {f32(-7), f32(4)}, f32(1)));
  EXPECT_TRUE(gives(FRem, {f32(-7), f32(4)}, f32(-3)));
  EXPECT_TRUE(gives(GlslFract, {f64(-0.25)}, f64(0.75)));
  EXPECT_TRUE(gives(GlslFMix, {f16(2), f16(6), f16(0.25)}, f16(3)));
  EXPECT_TRUE(gives(GlslSmoothStep, {f32(0), f32(4), f32(1)}, f32(0.15625)));
  EXPECT_TRUE(gives(GlslStep, {vector({1, 1}), vector({0, 1})}, vector({0, 1})));
  EXPECT_TRUE(gives(GlslLdexp, {f32(3), i8(-2)}, f32(0.75)));
  EXPECT_TRUE(gives(GlslPow, {f32(3), f32(4)}, f32(81)));
  EXPECT_TRUE(gives(VectorTimesScalar, {vector({1, 2}), f32(3)}, vector({3, 6})));
  EXPECT_TRUE(gives(Dot, {vector({1, 2, 3}), vector({4, 5, 6})}, f32(32)));
  EXPECT_TRUE(gives(GlslDistance, {vector({4, 6}), vector({1, 2})}, f32(5)));
  EXPECT_TRUE(gives(GlslNormalize, {vector({3, -4})}, vector({0.6, -0.8})));
  EXPECT_TRUE(gives(GlslCross, {vector({1, 2, 3}), vector({4, 5, 6})}, vector({-3, 6, -3})));
  EXPECT_TRUE(gives(GlslFaceForward, {vector({1, 2}), vector({1, 0}), vector({1, 1})}, vector({-1, -2})));
  EXPECT_TRUE(gives(GlslReflect, {vector({1, -1}), vector({0, 1})}, vector({1, 1})));
  EXPECT_TRUE(gives(GlslRefract, {vector({0, -1}), vector({0, 1}), f32(0.5)}, vector({0, -1})));
  EXPECT_TRUE(gives(GlslRefract, {vector({1, 0}), vector({0, 1}), f32(2)}, vector({0, 0})));
}

TEST(EvaluateFloat, PacksAndUnpacks) {
  EXPECT_TRUE(gives(GlslPackUnorm4x8, {floats(32, {-1, 0.5, 1, 0.2})}, i32(0x33ff8000)));
  EXPECT_TRUE(gives(GlslPackSnorm2x16, {floats(32, {-2, 1})}, i32(0x7fff8001)));
  EXPECT_TRUE(gives(GlslPackHalf2x16, {floats(32, {1, -2})}, i32(0xc0003c00)));
  EXPECT_TRUE(gives(GlslUnpackHalf2x16, {i32(0xc0003c00)}, floats(32, {1, -2})));
  EXPECT_TRUE(gives(GlslUnpackSnorm4x8, {i32(0x007f8180)}, floats(32, {-1, -1, 1, 0})));
  EXPECT_TRUE(gives(GlslUnpackUnorm2x16, {i32(0x3333ffff)}, floats(32, {1, 0.2})));
}

TEST(EvaluateFloat, ElementaryFunctionsAreWithinOneUnitInTheLastPlace) {
  using Reference = double (*)(double, double);
  const std::vector<std::pair<Op, Reference>> functions = {
      {GlslSin, [](double x, double) { return std::sin(x); }},
      {GlslCos, [](double x, double) { return std::cos(x); }},
      {GlslTan, [](double x, double) { return std::tan(x); }},
      {GlslAsin, [](double x, double) { return std::asin(x); }},
      {GlslAcos, [](double x, double) { return std::acos(x); }},
      {GlslAtan, [](double x, double) { return std::atan(x); }},
      {GlslSinh, [](double x, double) { return std::sinh(x); }},
      {GlslCosh, [](double x, double) { return std::cosh(x); }},
      {GlslTanh, [](double x, double) { return std::tanh(x); }},
      {GlslAsinh, [](double x, double) { return std::asinh(x); }},
      {GlslAcosh, [](double x, double) { return std::acosh(x); }},
      {GlslAtanh, [](double x, double) { return std::atanh(x); }},
      {GlslExp, [](double x, double) { return std::exp(x); }},
      {GlslExp2, [](double x, double) { return std::exp2(x); }},
      {GlslLog, [](double x, double) { return std::log(x); }},
      {GlslLog2, [](double x, double) { return std::log2(x); }},
      {GlslAtan2, [](double y, double x) { return std::atan2(y, x); }},
      {GlslPow, [](double x, double y) { return std::pow(x, y); }},
  };
  std::mt19937 random(1);
  const auto any_float = [&] {
    const auto significand = static_cast<float>(static_cast<int32_t>(random()));
    return std::ldexp(significand, static_cast<int>(random() % 40) - 51);
  };
  for (const auto& [op, reference] : functions) {
    for (int trial = 0; trial < 5000; ++trial) {
      const float x = any_float();
      const float y = any_float();
      std::vector operands{f32(x)};
      if (op == GlslAtan2 || op == GlslPow) operands.push_back(f32(y));
      const auto expected = static_cast<float>(reference(x, y));
      const std::optional<Lanes> result = evaluate(op, f32(0).shape, operands, {});
      ASSERT_EQ(result.has_value(), std::isfinite(expected) && (op != GlslPow || x > 0)) << x << ", " << y;
      if (!result) continue;
      ASSERT_NEAR(static_cast<double>(result->bits[0]), std::bit_cast<uint32_t>(expected), 1) << x << ", " << y;
    }
  }
}

TEST(Evaluate, RefusesShapesThatDoNotFit) {
  EXPECT_FALSE(has_result(IAdd, {i32(1)}));
  EXPECT_FALSE(has_result(IAdd, {i32(1), i8(1)}));
  EXPECT_FALSE(has_result(IAdd, {f32(1), f32(1)}));
  EXPECT_FALSE(has_result(GlslCross, {floats(32, {1, 2}), floats(32, {1, 2})}));
  EXPECT_FALSE(has_result(Load, {i32(1)}));
  EXPECT_FALSE(evaluate(IAdd, i32(0).shape, {}, {}));
}

TEST(Evaluate, GivesAWellFormedConstantOrNothingForAnyShapes) {
  std::mt19937_64 random(1);
  const auto any_shape = [&] {
    constexpr std::array<uint8_t, 8> widths{0, 1, 8, 16, 32, 32, 64, 200};
    return Shape{static_cast<ScalarKind>(random() % 4), widths.at(random() % 8), static_cast<uint8_t>(random() % 6)};
  };
  int results = 0;
  for (int trial = 0; trial < 1000000; ++trial) {
    Shape usual = any_shape();
    if (trial % 4 != 0)
      usual = {trial % 4 == 1 ? ScalarKind::integer : ScalarKind::floating, static_cast<uint8_t>(16 << (random() % 3)),
               static_cast<uint8_t>(1 + random() % 4)};
    const auto next_shape = [&] { return random() % 4 == 0 ? any_shape() : usual; };
    std::array<Lanes, 5> operands;
    const size_t count = random() % 6;
    for (Lanes& operand : std::span(operands).first(count)) {
      operand.shape = next_shape();
      for (uint64_t& bits : operand.bits) bits = (random() >> (random() % 64)) & low_bits(operand.shape.width);
    }
    const Shape shape = next_shape();
    const auto op = static_cast<Op>(random() % (static_cast<uint64_t>(GlslNClamp) + 1));
    const std::optional<Lanes> result = evaluate(op, shape, std::span(operands).first(count), {});
    if (!result) continue;
    ++results;
    ASSERT_EQ(result->shape, shape);
    for (uint32_t lane = 0; lane < max_lanes; ++lane) {
      ASSERT_LE(result->bits.at(lane), lane < shape.lanes ? low_bits(shape.width) : 0);
    }
  }
  EXPECT_GT(results, 1000);
}

}  // namespace
}  // namespace hone
