cmake_minimum_required(VERSION 3.25)
project(apsis VERSION 0.1.0 LANGUAGES CXX)

set(APSIS_ONLY "" CACHE STRING "Build only this module, such as physics, and those that it uses")
option(APSIS_FUZZ "Build the fuzzer of the language, which needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/compiler.cmake)
include(cmake/modules.cmake)
find_package(PkgConfig REQUIRED)

if(APSIS_ONLY)
  apsis_add_module(${APSIS_ONLY})
else()
  apsis_add_folders(src)
  add_subdirectory(bench/scripts)
endif()
if(TARGET apsis_physics)
  include(cmake/package.cmake)
endif()

include(CMakeDependentOption)
cmake_dependent_option(APSIS_TESTS "Build the tests" ON
                       "NOT APSIS_ONLY OR CMAKE_CROSSCOMPILING_EMULATOR" OFF)
if(APSIS_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(APSIS_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
