if(NOT TARGET hone::vulkan OR NOT HONE_KHRONOS_IS_RECENT)
  message(STATUS "Skipped hone-check: it needs the Vulkan loader and SPIRV-Tools, for Vulkan 1.4")
  return()
endif()

# All but the entry point, so that the tests can link it with a faulty optimizer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(hone_checker STATIC ${sources}
  ../cli/command_line.cpp ../cli/config_file.cpp ../cli/files.cpp ../cli/spirv_opt.cpp ../cli/values.cpp)
target_include_directories(hone_checker PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(hone_checker PUBLIC hone::spirv_tools hone::vulkan hone_warnings)
target_compile_definitions(hone_checker PUBLIC SPV_ENABLE_UTILITY_CODE)
target_precompile_headers(hone_checker PRIVATE ${hone_heavy_headers} <map> <set> <vulkan/vulkan_core.h>)
# Vulkan's structures are meant to be left mostly zero. Clang lets a later -Wextra overrule that.
target_compile_options(hone_checker PUBLIC -Wextra -Wno-missing-field-initializers)

add_executable(hone-check main.cpp)
target_link_libraries(hone-check PRIVATE hone_checker hone)
