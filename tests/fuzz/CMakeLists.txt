# Every preset compiles the target, so that it is linted and cannot rot. Only `fuzz` links it.
add_library(lang_fuzz_target OBJECT lang_fuzzer.cpp ../lang/syntax/laws.cpp)
target_include_directories(lang_fuzz_target PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lang_fuzz_target PUBLIC apsis_lang)

if(APSIS_FUZZ)
  # Tracing comparisons would take a quarter of the time, to guess words that the seeds have.
  target_compile_options(apsis_lang PRIVATE
                         -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  add_executable(lang_fuzzer)
  target_link_libraries(lang_fuzzer PRIVATE lang_fuzz_target)
  target_link_options(lang_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
