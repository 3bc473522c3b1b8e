# The benchmark shares these.
add_library(hone_cli_parts STATIC command_line.cpp config_file.cpp files.cpp heap.cpp spirv_opt.cpp values.cpp)
target_include_directories(hone_cli_parts INTERFACE ..)
target_link_libraries(hone_cli_parts PUBLIC hone_internal PRIVATE hone_warnings)
target_precompile_headers(hone_cli_parts PRIVATE ${hone_heavy_headers})

add_executable(hone-cli main.cpp optimize.cpp report.cpp sibling.cpp)
target_sources(hone-cli PRIVATE batch.cpp link.cpp report_page.cpp run.cpp walk.cpp)
add_executable(hone::cli ALIAS hone-cli)
set_target_properties(hone-cli PROPERTIES OUTPUT_NAME hone EXPORT_NAME cli)
target_link_libraries(hone-cli PRIVATE hone_cli_parts hone_report hone_warnings nlohmann_json::nlohmann_json Threads::Threads)
target_precompile_headers(hone-cli PRIVATE ${hone_heavy_headers})
file(RELATIVE_PATH layer_folder ${CMAKE_INSTALL_FULL_BINDIR} ${hone_layer_folder})
set_source_files_properties(run.cpp PROPERTIES COMPILE_DEFINITIONS HONE_LAYER_FOLDER="${layer_folder}")
# Without streams, no locale is linked in and set up at each start.
target_compile_definitions(hone-cli PRIVATE JSON_NO_IO)
if(HONE_STATIC_CLI)
  target_link_options(hone-cli PRIVATE -static LINKER:--gc-sections)
endif()
