pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

apsis_module(PRIVATE PkgConfig::sleef PkgConfig::xxhash ${CMAKE_DL_LIBS})
