apsis_tests(apsis::platform)
target_sources(view_tests PRIVATE ../world/universe.cpp)
