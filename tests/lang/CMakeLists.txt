apsis_tests()
target_compile_definitions(lang_tests PRIVATE APSIS_STD="${PROJECT_SOURCE_DIR}/std")
set_source_files_properties(syntax/format_test.cpp PROPERTIES COMPILE_DEFINITIONS
  APSIS_EVERY_FORM="${CMAKE_CURRENT_SOURCE_DIR}/syntax/every_form.aps")
