# Every installed path is relative, so `cmake --install --prefix` and moving the tree both work.

include(CMakePackageConfigHelpers)

install(TARGETS perfward perfward_static EXPORT perfward)
install(FILES ${harness}/include/perfward.h ${harness}/include/perfward.f90 TYPE INCLUDE)
install(TARGETS perfward_likwid EXPORT perfward
        LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/perfward/likwid" NAMELINK_SKIP)
install(DIRECTORY ${harness}/include/likwid DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/perfward")
install(DIRECTORY "${private}" DESTINATION "${CMAKE_INSTALL_LIBDIR}"
        FILES_MATCHING PATTERN "*.mod" PATTERN "liblikwid.so")
if(TARGET perfward_command)
  install(TARGETS perfward_command)
endif()

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/perfward")
install(EXPORT perfward NAMESPACE perfward:: FILE perfwardConfig.cmake DESTINATION ${package})
write_basic_package_version_file(
  "${PROJECT_BINARY_DIR}/lib/cmake/perfward/perfwardConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/lib/cmake/perfward/perfwardConfigVersion.cmake"
        DESTINATION ${package})

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_includedir "\${libdir}/${lib_to_include}")
set(pc_likwid_includedir "\${pcfiledir}/../${lib_to_include}/perfward/likwid")
foreach(name perfward perfward-likwid)
  configure_file(${harness}/cmake/${name}.pc.in "${PROJECT_BINARY_DIR}/generated/${name}.pc" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/generated/${name}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()
