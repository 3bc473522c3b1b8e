# The page's three files become one string, which a run without --report never touches.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html page.css page.js)
file(READ page.html html)
file(READ page.css style)
file(READ page.js script)
string(CONFIGURE "${html}" html @ONLY)
file(CONFIGURE OUTPUT page.inc CONTENT "R\"page(@html@)page\"\n" @ONLY)

add_library(hone_report STATIC page.cpp sources.cpp)
target_include_directories(hone_report PUBLIC .. ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hone_report PRIVATE hone_warnings nlohmann_json::nlohmann_json)
target_compile_definitions(hone_report PRIVATE JSON_NO_IO)
