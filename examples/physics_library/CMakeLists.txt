cmake_minimum_required(VERSION 3.25)
project(falling_crate LANGUAGES CXX)

find_package(apsis-physics REQUIRED)

add_executable(falling_crate main.cpp)
target_link_libraries(falling_crate PRIVATE apsis::physics)
