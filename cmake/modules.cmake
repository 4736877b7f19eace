# Adds every folder under `parent` that has a CMakeLists.txt.
function(apsis_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Sets `result` to the modules that the row of `name` in src/modules.txt lists.
function(apsis_modules_used name result)
  set(table ${PROJECT_SOURCE_DIR}/src/modules.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(STRINGS ${table} row REGEX "^${name}:")
  if(NOT row)
    message(FATAL_ERROR "src/modules.txt has no module called `${name}`")
  endif()
  string(REGEX MATCHALL " [a-z]+" uses "${row}")
  list(TRANSFORM uses STRIP)
  set(${result} ${uses} PARENT_SCOPE)
endfunction()

# Adds the module `name` and those that it uses.
function(apsis_add_module name)
  apsis_modules_used(${name} uses)
  foreach(used IN LISTS uses)
    if(NOT TARGET apsis_${used})
      apsis_add_module(${used})
    endif()
  endforeach()
  add_subdirectory(${PROJECT_SOURCE_DIR}/src/${name})
endfunction()

# Makes the current folder the library apsis::<folder>. It links the modules that its row in
# src/modules.txt names; the arguments go to target_link_libraries.
function(apsis_module)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(apsis_${name} STATIC ${sources})
  add_library(apsis::${name} ALIAS apsis_${name})
  target_include_directories(apsis_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)

  apsis_modules_used(${name} uses)
  list(TRANSFORM uses PREPEND apsis_)
  target_link_libraries(apsis_${name} PUBLIC ${uses} ${ARGN})
endfunction()

# Makes the current folder the program <folder>_tests, linked to the module of that name and to
# the arguments.
function(apsis_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE apsis_${name} GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()
