# Finds the Khronos packages that the sibling executables, tests and benchmarks use. The library and
# the command line need none of them, so each is optional: a part that misses one is skipped, aloud.
#
#   hone::spirv_tools       SPIRV-Tools' validator, assembler and disassembler, and SPIRV-Headers
#   hone::spirv_tools_opt   its optimizer, the benchmark's peer
#   hone::glslang           the GLSL compiler as a library
#   hone::vulkan            the Vulkan loader and headers
#   HONE_GLSLANG, HONE_SPIRV_VAL, HONE_SPIRV_AS, HONE_SPIRV_DIS, HONE_SPIRV_OPT   the programs
#   HONE_TEST_ENVIRONMENT   a value for a test's ENVIRONMENT_MODIFICATION: those programs, and lavapipe
#   HONE_KHRONOS_IS_RECENT  whether the packages know Vulkan 1.4

find_program(HONE_SPIRV_VAL spirv-val)
if(HONE_SPIRV_VAL)
  # The libraries must match the programs, so look beside them first.
  file(REAL_PATH ${HONE_SPIRV_VAL} khronos_bin)
  cmake_path(GET khronos_bin PARENT_PATH khronos_bin)
  cmake_path(GET khronos_bin PARENT_PATH khronos_prefix)
endif()
find_program(HONE_SPIRV_AS spirv-as HINTS ${khronos_bin})
find_program(HONE_SPIRV_DIS spirv-dis HINTS ${khronos_bin})
find_program(HONE_SPIRV_OPT spirv-opt HINTS ${khronos_bin})
find_program(HONE_GLSLANG glslangValidator HINTS ${khronos_bin})

# Defines hone::NAME if HEADER and each of the libraries after it are found.
function(hone_import name header)
  find_path(HONE_${name}_INCLUDE ${header} HINTS ${khronos_prefix}/include)
  if(NOT HONE_${name}_INCLUDE)
    return()
  endif()
  foreach(library ${ARGN})
    find_library(HONE_${library}_LIBRARY ${library} HINTS ${khronos_prefix}/lib)
    if(NOT HONE_${library}_LIBRARY)
      return()
    endif()
    list(APPEND libraries ${HONE_${library}_LIBRARY})
  endforeach()
  add_library(hone::${name} INTERFACE IMPORTED)
  target_include_directories(hone::${name} INTERFACE ${HONE_${name}_INCLUDE})
  target_link_libraries(hone::${name} INTERFACE ${libraries})
endfunction()

hone_import(spirv_tools spirv-tools/libspirv.h SPIRV-Tools)
hone_import(spirv_tools_opt spirv-tools/optimizer.hpp SPIRV-Tools-opt SPIRV-Tools)
hone_import(glslang glslang/Public/resource_limits_c.h glslang glslang-default-resource-limits)
hone_import(vulkan vulkan/vulkan.h vulkan)

set(HONE_KHRONOS_IS_RECENT OFF)
if(TARGET hone::spirv_tools)
  file(STRINGS ${HONE_spirv_tools_INCLUDE}/spirv-tools/libspirv.h vulkan_1_4 REGEX SPV_ENV_VULKAN_1_4)
  if(vulkan_1_4)
    set(HONE_KHRONOS_IS_RECENT ON)
  endif()
endif()

set(HONE_TEST_ENVIRONMENT PATH=path_list_prepend:${PROJECT_BINARY_DIR})
if(HONE_SPIRV_VAL)
  list(PREPEND HONE_TEST_ENVIRONMENT PATH=path_list_prepend:${khronos_bin})
  file(GLOB lavapipe ${khronos_prefix}/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json)
  if(lavapipe)
    list(APPEND HONE_TEST_ENVIRONMENT VK_DRIVER_FILES=set:${lavapipe})
  endif()
endif()
