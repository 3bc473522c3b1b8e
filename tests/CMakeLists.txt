find_package(GTest REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

# The tests' own code takes longer to optimize fully than to run. What it links keeps its level.
add_compile_options($<$<CONFIG:Release>:-O1>)

# One executable for both folders, since each link repeats the library's link-time optimization.
file(GLOB sources CONFIGURE_DEPENDS api/*.c api/*.cpp unit/*.cpp)
add_executable(hone-tests ${sources})
target_link_libraries(hone-tests PRIVATE hone_internal hone_warnings GTest::gtest_main)
target_compile_definitions(hone-tests PRIVATE HONE_OPCODE_KINDS="${CMAKE_CURRENT_SOURCE_DIR}/unit/opcode_kinds.txt")
target_precompile_headers(hone-tests PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<gtest/gtest.h$<ANGLE-R>>")
gtest_discover_tests(hone-tests DISCOVERY_MODE PRE_TEST)

configure_file(support/shader_tests.cmake.in shader_tests.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/shader_tests.cmake)

file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py support/test_*.py)
# The linker's tests draw with hone-check.
if(TARGET hone-check)
  file(GLOB link_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} link/test_*.py)
endif()
foreach(file IN LISTS python_tests link_tests)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file STEM module)
  add_test(NAME ${file} COMMAND Python3::Interpreter -B -m unittest --verbose ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${file} PROPERTIES
    ENVIRONMENT "HONE=$<TARGET_FILE:hone-cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support"
    ENVIRONMENT_MODIFICATION "${HONE_TEST_ENVIRONMENT}")
endforeach()

add_subdirectory(check)
add_subdirectory(layer)
add_subdirectory(package)
add_subdirectory(random)
