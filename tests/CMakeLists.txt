find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

apsis_add_folders(tests)
