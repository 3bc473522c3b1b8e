# Keeps everything but the C API out of a user's symbol table, where hone's copies of Boost's and
# the standard library's templates could meet the user's own.

set(header ${PROJECT_SOURCE_DIR}/include/hone/hone.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nHONE_API [^(]+" hone_api_functions "${declarations}")
list(TRANSFORM hone_api_functions REPLACE ".*[^a-z0-9_]" "")

# The shared library `target` exports the functions after it, and no others.
function(hone_export_only target)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    list(JOIN ARGN "\n" lines)
    file(CONFIGURE OUTPUT ${file}.def CONTENT "EXPORTS\n@lines@\n")
    target_sources(${target} PRIVATE ${file}.def)
  elseif(NOT APPLE)
    file(CONFIGURE OUTPUT ${file}.map CONTENT "{ global: @ARGN@; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${file}.map)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${file}.map)
  endif()
endfunction()

# Sets `result` to the objects of the object library `target`. In a release build with GCC on Linux they
# are first linked into one, in which only the API is global. Link-time optimization happens there, once,
# so the result is machine code that any compiler's linker takes.
function(hone_seal target result)
  if(NOT LINUX OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE MATCHES Rel)
    set(${result} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
    return()
  endif()
  target_compile_options(${target} PRIVATE -fno-gnu-unique)  # such symbols cannot be made local

  # A partial link, declared as an executable so that it gets the toolchain's flags.
  add_executable(hone_merged EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}>)
  set_target_properties(hone_merged PROPERTIES LINKER_LANGUAGE CXX SUFFIX .o POSITION_INDEPENDENT_CODE OFF
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # GCC crashes if it partitions such a link.
  target_link_options(hone_merged PRIVATE -r -nostdlib -fPIC -fuse-ld=bfd -flinker-output=nolto-rel -flto-partition=none
    -fno-gnu-unique LINKER:--force-group-allocation,--no-gc-sections)

  set(sealed ${CMAKE_CURRENT_BINARY_DIR}/hone.o)
  list(TRANSFORM hone_api_functions PREPEND --keep-global-symbol= OUTPUT_VARIABLE keep)
  add_custom_command(OUTPUT ${sealed} DEPENDS hone_merged VERBATIM
    COMMAND ${CMAKE_OBJCOPY} ${keep} $<TARGET_FILE:hone_merged> ${sealed})
  set(${result} ${sealed} PARENT_SCOPE)
endfunction()
