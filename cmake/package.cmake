# The component `physics`: apsis::physics as the CMake package apsis-physics.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package ${PROJECT_BINARY_DIR}/package)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/apsis-physics)
configure_package_config_file(cmake/apsis-physics-config.cmake.in
                              ${package}/apsis-physics-config.cmake
                              INSTALL_DESTINATION ${config_folder}
                              PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(${package}/apsis-physics-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)

install(CODE "
  set(sources \"${PROJECT_SOURCE_DIR}/src\")
  set(package \"${package}\")
  set(archives \"$<TARGET_FILE:apsis_physics>\" \"$<TARGET_FILE:apsis_base>\")
  set(ar \"${CMAKE_AR}\")
  set(linker \"${CMAKE_LINKER}\")
  set(nm \"${CMAKE_NM}\")
  set(objcopy \"${CMAKE_OBJCOPY}\")
  include(\"${CMAKE_CURRENT_LIST_DIR}/gather_package.cmake\")"
  COMPONENT physics)
install(DIRECTORY ${package}/apsis TYPE INCLUDE COMPONENT physics)
install(FILES ${package}/libapsis_physics.a TYPE LIB COMPONENT physics)
install(FILES ${package}/apsis-physics-config.cmake ${package}/apsis-physics-config-version.cmake
        DESTINATION ${config_folder} COMPONENT physics)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/apsis-physics COMPONENT physics)
