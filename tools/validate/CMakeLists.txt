if(NOT TARGET hone::spirv_tools)
  message(STATUS "Skipped hone-validate, and so --validate: SPIRV-Tools was not found")
  return()
endif()

add_executable(hone-validate main.cpp)
target_link_libraries(hone-validate PRIVATE hone::spirv_tools hone_warnings)
target_compile_definitions(hone-validate
  PRIVATE HONE_NEWEST_VULKAN=SPV_ENV_VULKAN_1_$<IF:$<BOOL:${HONE_KHRONOS_IS_RECENT}>,4,3>)
