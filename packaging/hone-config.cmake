# find_package(hone) gives hone::hone, hone::shared, hone::cli if it was built, and hone_optimize_shaders().
include("${CMAKE_CURRENT_LIST_DIR}/hone-targets.cmake")

# The function keeps these policies, whichever ones its caller has.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/OptimizeShaders.cmake")
cmake_policy(POP)
