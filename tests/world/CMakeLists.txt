apsis_tests(apsis::os)
target_compile_definitions(world_tests PRIVATE APSIS_DOCS="${PROJECT_SOURCE_DIR}/docs")
