find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)

apsis_module(PRIVATE nlohmann_json::nlohmann_json utf8cpp)

# It runs one compiled script, for `apsis run` and `apsis test` and inside what `apsis build` makes.
add_executable(apsis-script main.cpp)
target_link_libraries(apsis-script PRIVATE apsis_host)
target_link_options(apsis-script PRIVATE LINKER:--as-needed)

# It must start where none of our libraries is installed.
add_executable(apsis-launcher launcher/main.cpp)
target_include_directories(apsis-launcher PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_options(apsis-launcher PRIVATE LINKER:--as-needed)
