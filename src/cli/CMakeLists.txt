find_package(CLI11 REQUIRED)

apsis_module(PRIVATE CLI11::CLI11)
target_compile_definitions(apsis_cli PRIVATE APSIS_VERSION="${PROJECT_VERSION}")

add_executable(apsis main.cpp)
target_link_libraries(apsis PRIVATE apsis_cli)
add_dependencies(apsis apsis-launcher apsis-script apsisc)
