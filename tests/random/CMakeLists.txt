if(NOT TARGET hone_checker OR NOT TARGET hone::glslang OR NOT TARGET hone::spirv_tools_opt)
  message(STATUS "Skipped hone-random: it needs hone-check, and glslang and spirv-opt as libraries")
  return()
endif()
find_package(CLI11 2 REQUIRED)

add_library(hone_random STATIC
  control_flow.cpp expressions.cpp generator.cpp isolate.cpp program.cpp shrink.cpp statements.cpp toolchain.cpp
  trial.cpp types.cpp)
target_link_libraries(hone_random PUBLIC hone_checker hone hone::glslang hone::spirv_tools_opt)
target_precompile_headers(hone_random PRIVATE ${hone_heavy_headers})

add_executable(hone-random main.cpp)
target_link_libraries(hone-random PRIVATE hone_random CLI11::CLI11)

add_executable(hone-random-tests evaluator_test.cpp search_test.cpp)
target_link_libraries(hone-random-tests PRIVATE hone_random hone_internal GTest::gtest_main)

add_test(NAME random.programs COMMAND hone-random --count 300 --shrink 1)
add_test(NAME random.search COMMAND hone-random-tests --gtest_filter=Search.*)
add_test(NAME random.evaluator COMMAND hone-random-tests --gtest_filter=EvaluatorOnDevice.*)
set_tests_properties(random.programs random.search random.evaluator
  PROPERTIES ENVIRONMENT_MODIFICATION "${HONE_TEST_ENVIRONMENT}")
# Where a subgroup's doubles fit in no register, as without AVX-512, lavapipe rounds their ties and zeros wrongly.
set_tests_properties(random.evaluator PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=128)
