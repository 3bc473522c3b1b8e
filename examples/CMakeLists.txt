# Compiles the example shaders, unoptimized, into examples/ in the build folder.
if(NOT HONE_GLSLANG)
  message(STATUS "Skipped the examples: glslang was not found")
  return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.frag *.vert)
foreach(shader IN LISTS shaders)
  add_custom_command(OUTPUT ${shader}.spv DEPENDS ${shader} VERBATIM
    COMMAND ${HONE_GLSLANG} --quiet -V --target-env vulkan1.1 ${CMAKE_CURRENT_SOURCE_DIR}/${shader} -o ${shader}.spv)
  list(APPEND modules ${shader}.spv)
endforeach()
add_custom_target(hone-examples DEPENDS ${modules})
