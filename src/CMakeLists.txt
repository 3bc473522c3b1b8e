# The library is compiled once, and offered as `hone::hone` (static) and `hone::shared`. Its users see include/ alone.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)

add_library(hone_objects OBJECT ${sources})
set_target_properties(hone_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(hone_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
target_compile_definitions(hone_objects PRIVATE HONE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hone_objects PRIVATE hone_boost hone_warnings)
target_precompile_headers(hone_objects PRIVATE ${hone_heavy_headers} <memory_resource>
  <boost/container/small_vector.hpp> <boost/unordered/unordered_flat_map.hpp>)
# Folded floats must have the same bits on every host.
target_compile_options(hone_objects PRIVATE -ffp-contract=off)
if(NOT WIN32)
  target_compile_options(hone_objects PRIVATE "-DHONE_API=__attribute__((visibility(\"default\")))")
endif()

# The library with its private headers and symbols: for unit tests, and for programs that are
# optimized together with it at link time.
add_library(hone_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:hone_objects>)
target_include_directories(hone_internal INTERFACE ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(hone_internal INTERFACE hone_boost)

include(${PROJECT_SOURCE_DIR}/cmake/Exports.cmake)
hone_seal(hone_objects objects)
add_library(hone STATIC ${objects})
add_library(hone_shared SHARED ${objects})
add_library(hone::hone ALIAS hone)
add_library(hone::shared ALIAS hone_shared)
# Both take the sealed object, which two targets must not make at once.
add_dependencies(hone_shared hone)
hone_export_only(hone_shared ${hone_api_functions})

# Until 1.0, a minor version may change the structures.
set_target_properties(hone_shared PROPERTIES OUTPUT_NAME hone EXPORT_NAME shared
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT HONE_INSTALL)
  set_target_properties(hone_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
foreach(library hone hone_shared)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
foreach(library IN LISTS hone_cxx_runtime)
  target_link_libraries(hone INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
endforeach()
