apsis_module()

# Programs and tests find the standard library beside the folder that holds them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(link std tests/std)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/std ${PROJECT_BINARY_DIR}/${link} SYMBOLIC)
endforeach()
