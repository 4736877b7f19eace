find_package(nlohmann_json REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

apsis_module(PRIVATE nlohmann_json::nlohmann_json)

# toml++ is compiled here, since the packaged library parses numbers through slow streams.
target_include_directories(apsis_documents SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
target_compile_definitions(apsis_documents PRIVATE
  TOML_ENABLE_FORMATTERS=0 TOML_FLOAT_CHARCONV=1)
