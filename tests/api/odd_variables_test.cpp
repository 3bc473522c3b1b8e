// Variables that break a rule which the reader does not check. The passes must still hold together.
#include <gtest/gtest.h>

#include <hone/hone.hpp>

#include "shader_words.h"

namespace hone {
namespace {

TEST(OddVariable, DeclaredInALoopIsUsedAfterIt) {
  ShaderWords shader;
  const ShaderWords::Id main = shader.begin_function(), trips = shader.read();
  shader.open_loop(trips);
  shader.open_loop(trips);
  const ShaderWords::Id variable = shader.variable(shader.uint_type, StorageClass::Function);
  shader.add(Op::Store, {variable, trips});
  for (int level = 0; level < 2; ++level) {
    shader.close();
    shader.write(shader.value(Op::Load, shader.uint_type, {variable}));
  }
  const OptimizeResult result = optimize(shader.finish(main), {.flags = HONE_VERIFY});
  EXPECT_TRUE(result) << result.error();
}

TEST(OddVariable, WithAStrayBindingIsNotThatBuffer) {
  ShaderWords shader;
  const ShaderWords::Id buffer = shader.variable(shader.uint_type, StorageClass::StorageBuffer),
                        output = shader.variable(shader.uint_type, StorageClass::Output),
                        main = shader.begin_function();
  for (const ShaderWords::Id variable : {buffer, output}) shader.decorate(variable, Decoration::Binding, 0);
  shader.add(Op::Store, {output, shader.value(Op::Load, shader.uint_type, {buffer})});
  const OptimizeResult result = optimize(shader.finish(main), {.flags = HONE_VERIFY});
  EXPECT_TRUE(result) << result.error();
}

TEST(OddVariable, AnInputIsNotLoadedWholeAsTheTypeOfAnUntypedChain) {
  ShaderWords shader;
  const ShaderWords::Id pair = shader.type(Op::TypeVector, {shader.uint_type, 2}),
                        untyped = shader.type(Op::TypeUntypedPointerKHR, {uint32_t(StorageClass::Input)}),
                        input =
                            shader.variable(shader.type(Op::TypeVector, {shader.uint_type, 4}), StorageClass::Input),
                        main = shader.begin_function();
  const ShaderWords::Id lane = shader.value(Op::UntypedAccessChainKHR, untyped, {pair, input, shader.constant(1)});
  shader.write(shader.value(Op::Load, shader.uint_type, {lane}));
  const OptimizeResult result = optimize(shader.finish(main), {.flags = HONE_VERIFY});
  EXPECT_TRUE(result) << result.error();
}

}  // namespace
}  // namespace hone
