add_executable(script-test main.cpp examples.cpp markers.cpp trial.cpp)
target_include_directories(script-test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(script-test PRIVATE apsis_os)

# CTest asks for the list each time it starts, so a new script or example needs no configuring.
configure_file(add_tests.cmake.in add_tests.cmake @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/add_tests.cmake)
