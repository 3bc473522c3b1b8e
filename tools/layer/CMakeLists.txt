if(NOT TARGET hone::vulkan OR NOT HONE_KHRONOS_IS_RECENT)
  message(STATUS "Skipped the Vulkan layer, and so hone run: it needs the headers of Vulkan 1.4")
  return()
endif()

set(description "Optimizes shaders with hone ${PROJECT_VERSION}")
add_library(hone-layer MODULE layer.cpp properties.cpp rewriter.cpp settings.cpp)
set_target_properties(hone-layer PROPERTIES OUTPUT_NAME VkLayer_hone LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# A layer calls the next one through pointers, and must not link the loader.
target_include_directories(hone-layer SYSTEM PRIVATE ${HONE_vulkan_INCLUDE})
target_compile_definitions(hone-layer PRIVATE VK_NO_PROTOTYPES HONE_LAYER_DESCRIPTION="${description}")
target_link_libraries(hone-layer PRIVATE hone hone_warnings)
# Chains of structures are read and relinked through Vulkan's base structures.
target_compile_options(hone-layer PRIVATE -fno-strict-aliasing)
# An application may bring a C++ runtime older than the layer's. That private copy cannot be unloaded.
target_link_options(hone-layer PRIVATE -static-libstdc++ LINKER:-z,nodelete)
hone_export_only(hone-layer vkNegotiateLoaderLayerInterfaceVersion)

# Each manifest names the library by a relative path, so the build folder and an installation can both move.
set(library_folder .)
configure_file(VkLayer_hone.json.in ${PROJECT_BINARY_DIR}/VkLayer_hone.json @ONLY)
if(HONE_INSTALL)
  file(RELATIVE_PATH library_folder ${hone_layer_folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  configure_file(VkLayer_hone.json.in VkLayer_hone.json @ONLY)
  install(TARGETS hone-layer LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/VkLayer_hone.json DESTINATION ${CMAKE_INSTALL_DATADIR}/vulkan/explicit_layer.d)
endif()
