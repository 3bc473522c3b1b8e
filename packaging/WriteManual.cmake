# Fills hone.1.in with the rows of `hone --help`, so that the manual lists exactly what the program takes.
cmake_minimum_required(VERSION 4.4)

# Sets `result` to the rows under `heading` in the help of the subcommand after it, as roff.
function(rows_of result heading)
  execute_process(COMMAND ${HONE} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  if(NOT help MATCHES "\n${heading}:((\n  [^\n]+)+)")
    message(FATAL_ERROR "The help has no heading '${heading}'")
  endif()
  # A row's term is its first word, with any further spellings and a value in capitals.
  string(REGEX REPLACE "\n  ([^ \n]+( -[^ \n]+| [A-Z=]+)*) +" "\n.TP\n.B \\1\n" rows "${CMAKE_MATCH_1}")
  string(REPLACE "-" "\\-" rows "${rows}")
  string(STRIP "${rows}" rows)
  set(${result} "${rows}" PARENT_SCOPE)
endfunction()

rows_of(options options)
rows_of(passes passes)
rows_of(run_options options run)
configure_file(${CMAKE_CURRENT_LIST_DIR}/hone.1.in hone.1 @ONLY)
file(TOUCH hone.1)
