cmake_minimum_required(VERSION 3.25)
project(twofold VERSION 0.1.0 DESCRIPTION "A small OpenGL engine whose transforms are never wrong" LANGUAGES C CXX)

option(TWOFOLD_BUILD_ENGINE "Build twofold::engine, the part that needs OpenGL" ON)
option(TWOFOLD_BUILD_SAMPLES "Build the samples and the twofold command" ${PROJECT_IS_TOP_LEVEL})
option(TWOFOLD_BUILD_TESTS "Build the tests" OFF)
option(TWOFOLD_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)

if(TWOFOLD_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(third_party)
add_subdirectory(engine)
if(TWOFOLD_BUILD_SAMPLES AND TWOFOLD_BUILD_ENGINE)
  add_subdirectory(samples)
endif()
if(TWOFOLD_BUILD_TESTS)
  add_subdirectory(tests)
endif()
