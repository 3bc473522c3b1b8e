cmake_minimum_required(VERSION 4.4)
project(hone VERSION 0.1.0 DESCRIPTION "A fast SPIR-V optimizer" LANGUAGES C CXX)

include(CMakeDependentOption)
option(HONE_BUILD_TOOLS "Build the command line and its sibling executables" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(HONE_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL}
  HONE_BUILD_TOOLS OFF)
option(HONE_INSTALL "Generate the rules to install and package hone" ${PROJECT_IS_TOP_LEVEL})
option(HONE_BUILD_FUZZER "Build the libFuzzer target; the fuzz preset has the flags that it needs" OFF)
option(HONE_STATIC_CLI "Link the command line statically, which shortens its start-up" OFF)

set(oldest_gcc 16)
if(MINGW)
  set(oldest_gcc 15)  # its packages trail GCC's releases
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_gcc)
  message(FATAL_ERROR "hone needs GCC ${oldest_gcc} or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# hone looks for hone-check and hone-validate beside itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(hone_warnings INTERFACE)
target_compile_options(hone_warnings INTERFACE -Wall -Wextra)

# Reading these is half the work of an unoptimized build, so the larger targets precompile them.
set(hone_heavy_headers <algorithm> <format> <functional> <optional> <ranges> <span> <string> <vector>)

# Boost 1.81 or later. Packages of its headers alone come without CMake files.
find_path(HONE_BOOST_INCLUDE boost/unordered/unordered_flat_map.hpp REQUIRED)
add_library(hone_boost INTERFACE)
target_include_directories(hone_boost SYSTEM INTERFACE ${HONE_BOOST_INCLUDE})

# What a C program must link besides the static library.
set(hone_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM hone_cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM hone_cxx_runtime gcc_s)  # the C compiler adds it under another name, and a static link has none
list(REMOVE_DUPLICATES hone_cxx_runtime)

if(HONE_BUILD_TOOLS OR HONE_INSTALL)
  include(GNUInstallDirs)
  set(hone_layer_folder ${CMAKE_INSTALL_FULL_DATADIR}/vulkan/explicit_layer.d)
endif()

add_subdirectory(src)
include(cmake/OptimizeShaders.cmake)

if(HONE_BUILD_TOOLS)
  find_package(nlohmann_json 3 REQUIRED)
  find_package(Threads REQUIRED)
  include(cmake/Khronos.cmake)
  # conda-forge's libraries need the newer C++ runtime that lies beside them, which the linker does not see.
  add_link_options(LINKER:--allow-shlib-undefined)
  add_subdirectory(tools/report)
  add_subdirectory(tools/cli)
  add_subdirectory(tools/layer)
  add_subdirectory(tools/validate)
  add_subdirectory(tools/check)

  add_custom_target(hone-tools)
  foreach(tool hone-cli hone-validate hone-check hone-layer)
    if(TARGET ${tool})
      add_dependencies(hone-tools ${tool})
    endif()
  endforeach()
endif()

if(HONE_INSTALL)
  add_subdirectory(packaging)
endif()

if(HONE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()

if(HONE_BUILD_FUZZER)
  add_subdirectory(tests/fuzz)
endif()
