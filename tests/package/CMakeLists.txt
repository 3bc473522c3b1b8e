# A program built without sanitizers cannot link a library built with them.
if(NOT HONE_INSTALL OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES -fsanitize)
  return()
endif()

add_test(NAME package/test_installed.py COMMAND Python3::Interpreter -B -m unittest --verbose test_installed
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(package/test_installed.py PROPERTIES
  ENVIRONMENT "HONE=$<TARGET_FILE:hone-cli>;PYTHONPATH=../support:../cli"
  ENVIRONMENT_MODIFICATION "${HONE_TEST_ENVIRONMENT}")
