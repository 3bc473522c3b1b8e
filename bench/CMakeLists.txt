if(TARGET hone_checker)
  add_executable(hone-driver-probe EXCLUDE_FROM_ALL driver_probe.cpp)
  target_link_libraries(hone-driver-probe PRIVATE hone_checker)
endif()

find_package(CLI11 2 QUIET)
if(NOT TARGET hone::spirv_tools_opt OR NOT CLI11_FOUND)
  message(STATUS "Skipped hone-bench: it needs SPIRV-Tools and CLI11")
  return()
endif()

add_executable(hone-bench EXCLUDE_FROM_ALL
  allocations.cpp compare.cpp families.cpp link.cpp main.cpp optimizers.cpp scaling.cpp shader_text.cpp variants.cpp)
target_link_libraries(hone-bench PRIVATE hone_cli_parts hone_warnings hone::spirv_tools_opt CLI11::CLI11)
