find_package(nlohmann_json REQUIRED)

apsis_tests(nlohmann_json::nlohmann_json)
