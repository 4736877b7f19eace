apsis_tests()
target_compile_definitions(lang_tests PRIVATE APSIS_STD="${PROJECT_SOURCE_DIR}/std")
