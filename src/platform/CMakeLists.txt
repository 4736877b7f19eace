find_package(SDL2 REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

apsis_module(PRIVATE PkgConfig::epoxy ${CMAKE_DL_LIBS})
target_include_directories(apsis_platform SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
