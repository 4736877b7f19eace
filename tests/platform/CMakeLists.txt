find_package(SDL2 REQUIRED)

apsis_tests(SDL2::SDL2)
