pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

apsis_tests(apsis::platform PkgConfig::stb)
