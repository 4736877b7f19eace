file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generated_tests ${sources})
set_target_properties(generated_tests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_include_directories(generated_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
# The evaluator must not share code with the compiler, so this links none of it.
target_link_libraries(generated_tests PRIVATE apsis_os GTest::gmock_main)
target_compile_definitions(generated_tests PRIVATE APSIS_PROGRAM="$<TARGET_FILE:apsis>"
                           APSIS_PRELUDE="${CMAKE_CURRENT_SOURCE_DIR}/prelude.aps")
add_dependencies(generated_tests apsis)
gtest_discover_tests(generated_tests TEST_PREFIX generated. DISCOVERY_MODE PRE_TEST)
