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
  install(TARGETS perfward_clock perfward_probe perfward_heap
          LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/perfward")
  install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
  install(DIRECTORY ${harness}/counters/groups DESTINATION "${CMAKE_INSTALL_DOCDIR}/docs/examples")
endif()

# The command writes these, so a cross build has none.
function(install_generated kind name folder)
  set(path "${PROJECT_BINARY_DIR}/generated/${name}")
  add_custom_command(TARGET perfward_command POST_BUILD
    COMMAND perfward_command generate ${kind} > "${path}" VERBATIM)
  install(FILES "${path}" DESTINATION "${folder}")
endfunction()
if(TARGET perfward_command AND NOT CMAKE_CROSSCOMPILING)
  install_generated(man perfward.1 "${CMAKE_INSTALL_MANDIR}/man1")
  install_generated(bash perfward "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install_generated(zsh _perfward "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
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
