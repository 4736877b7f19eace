# The C++ twins of the script benchmarks. bench/compare-scripts builds and times them.
find_package(glm REQUIRED)

add_custom_target(script_twins)
file(GLOB sources CONFIGURE_DEPENDS cpp/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(twin_${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(twin_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/twins)
  target_compile_options(twin_${name} PRIVATE -O2)
  target_link_libraries(twin_${name} PRIVATE glm::glm)
  add_dependencies(script_twins twin_${name})
endforeach()
