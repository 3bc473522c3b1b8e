add_executable(hone-cli command_line.cpp files.cpp heap.cpp main.cpp optimize.cpp report.cpp sibling.cpp)
set_target_properties(hone-cli PROPERTIES OUTPUT_NAME hone)
target_link_libraries(hone-cli PRIVATE hone hone_fmt hone_warnings nlohmann_json::nlohmann_json)
# Without streams, no locale is linked in and set up at each start.
target_compile_definitions(hone-cli PRIVATE JSON_NO_IO)
if(HONE_STATIC_CLI)
  target_link_options(hone-cli PRIVATE -static LINKER:--gc-sections)
endif()
