add_executable(hone-fuzz mutator.cpp target.cpp)
target_link_libraries(hone-fuzz PRIVATE hone_internal hone_warnings)
target_link_options(hone-fuzz PRIVATE -fsanitize=fuzzer)
