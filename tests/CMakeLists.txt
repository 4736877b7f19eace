find_package(GTest REQUIRED)
include(GoogleTest)

if(APSIS_ONLY)
  # Emulation is slow, so another CPU runs only the test of the golden hash.
  add_executable(golden_hash_test world/determinism_test.cpp world/mixed_scene.cpp
                 world/universe.cpp)
  target_include_directories(golden_hash_test PRIVATE .)
  target_link_libraries(golden_hash_test PRIVATE apsis_world GTest::gmock_main)
  add_test(NAME world.golden_hash COMMAND golden_hash_test --gtest_filter=Determinism.*)
else()
  find_package(rapidcheck REQUIRED)
  apsis_add_folders(tests)
endif()
