find_package(nlohmann_json REQUIRED)

apsis_tests(nlohmann_json::nlohmann_json)
add_dependencies(cli_tests apsis script-test)
target_compile_definitions(cli_tests PRIVATE APSIS_PROGRAM="$<TARGET_FILE:apsis>")
