set(example ${PROJECT_SOURCE_DIR}/examples/physics_library)

# The example is also built here, with the engine's own flags, to say what it should print.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR}/include/apsis SYMBOLIC)
add_executable(falling_crate ${example}/main.cpp)
set_target_properties(falling_crate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(falling_crate PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(falling_crate PRIVATE apsis::physics)

# A library built with a sanitizer links only under the same compiler and flags.
if(CMAKE_CXX_FLAGS)
  set(users ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
else()
  set(users g++-12 -Wall clang++-19 "-march=native -ffast-math")
endif()
add_test(NAME package.example
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example_test.sh ${PROJECT_BINARY_DIR} ${example}
                 $<TARGET_FILE:falling_crate> ${users})
