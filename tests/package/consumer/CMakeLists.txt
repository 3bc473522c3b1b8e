# A user's project, in C alone, that takes hone from an installation or from HONE_REPOSITORY.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES C)

if(HONE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(hone GIT_REPOSITORY ${HONE_REPOSITORY} GIT_TAG ${HONE_TAG})
  set(HONE_BUILD_TOOLS ON)
  FetchContent_MakeAvailable(hone)
else()
  find_package(hone 0.1 REQUIRED)
endif()

add_executable(with-static main.c)
target_link_libraries(with-static PRIVATE hone::hone)
add_executable(with-shared main.c)
target_link_libraries(with-shared PRIVATE hone::shared)

hone_optimize_shaders(shaders SHADERS ${SHADERS} OPTIONS --strip-debug)
