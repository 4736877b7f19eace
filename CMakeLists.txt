cmake_minimum_required(VERSION 3.25)
project(apsis VERSION 0.1.0 LANGUAGES CXX)

option(APSIS_TESTS "Build the tests" ON)

include(cmake/compiler.cmake)
include(cmake/modules.cmake)
find_package(PkgConfig REQUIRED)

apsis_add_folders(src)
if(APSIS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
