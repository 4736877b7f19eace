pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

apsis_module(PRIVATE PkgConfig::epoxy PkgConfig::stb)

# The shaders become the entries of a table in gpu/program.cpp.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(entries "")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  string(APPEND entries "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT shader_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(apsis_render SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
