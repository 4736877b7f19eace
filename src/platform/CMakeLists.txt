find_package(SDL2 REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

apsis_module(PRIVATE SDL2::SDL2 PkgConfig::epoxy)
