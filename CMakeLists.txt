cmake_minimum_required(VERSION 3.25)
project(hone VERSION 0.1.0 DESCRIPTION "A fast SPIR-V optimizer" LANGUAGES C CXX)

option(HONE_BUILD_TOOLS "Build the command line and its sibling executables" ${PROJECT_IS_TOP_LEVEL})
option(HONE_BUILD_TESTS "Build the tests and benchmarks; needs HONE_BUILD_TOOLS" ${PROJECT_IS_TOP_LEVEL})
option(HONE_STATIC_CLI "Link the command line statically, which shortens its start-up" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# hone looks for hone-check and hone-validate beside itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(hone_warnings INTERFACE)
target_compile_options(hone_warnings INTERFACE -Wall -Wextra)

# Boost 1.81 or later. Packages of its headers alone come without CMake files.
find_path(HONE_BOOST_INCLUDE boost/unordered/unordered_flat_map.hpp REQUIRED)
add_library(hone_boost INTERFACE)
target_include_directories(hone_boost SYSTEM INTERFACE ${HONE_BOOST_INCLUDE})

# {fmt} as headers and without locales, whose set-up would slow each start of the command line.
find_package(fmt 9 REQUIRED)
add_library(hone_fmt INTERFACE)
target_link_libraries(hone_fmt INTERFACE fmt::fmt-header-only)
target_compile_definitions(hone_fmt INTERFACE FMT_STATIC_THOUSANDS_SEPARATOR=0x2c)

add_subdirectory(src)

if(HONE_BUILD_TOOLS)
  find_package(nlohmann_json 3 REQUIRED)
  include(cmake/Khronos.cmake)
  # conda-forge's libraries need the newer C++ runtime that lies beside them, which the linker does not see.
  add_link_options(LINKER:--allow-shlib-undefined)
  add_subdirectory(tools/cli)
  add_subdirectory(tools/validate)
  add_subdirectory(tools/check)

  add_custom_target(hone-tools)
  foreach(tool hone-cli hone-validate hone-check)
    if(TARGET ${tool})
      add_dependencies(hone-tools ${tool})
    endif()
  endforeach()
endif()

if(HONE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
