file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)

# The library. Its users see include/ alone.
add_library(hone STATIC ${sources})
add_library(hone::hone ALIAS hone)
set_target_properties(hone PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(hone PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_compile_definitions(hone PRIVATE HONE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hone PRIVATE hone_boost hone_fmt hone_warnings)
# Folded floats must have the same bits on every host.
target_compile_options(hone PRIVATE -ffp-contract=off)

# The same library with its private headers, for unit tests.
add_library(hone_internal INTERFACE)
target_include_directories(hone_internal INTERFACE .)
target_link_libraries(hone_internal INTERFACE hone hone_boost hone_fmt)
