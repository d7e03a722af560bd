# Every installed path is relative, so `cmake --install --prefix` and moving the tree both work.

include(CMakePackageConfigHelpers)

install(TARGETS perfward perfward_static EXPORT perfward)
install(FILES ${harness}/include/perfward.h TYPE INCLUDE)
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
configure_file(${harness}/cmake/perfward.pc.in "${PROJECT_BINARY_DIR}/generated/perfward.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/generated/perfward.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
