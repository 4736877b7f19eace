set(example ${PROJECT_SOURCE_DIR}/examples/twin_worlds)

apsis_tests()
target_sources(app_tests PRIVATE ../world/universe.cpp)
target_compile_definitions(app_tests PRIVATE TWIN_WORLDS="${example}")

foreach(case walk mouse)
  add_test(NAME app.window.${case}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:apsis> ${example} ${case})
  set_tests_properties(app.window.${case} PROPERTIES TIMEOUT 600)
endforeach()
