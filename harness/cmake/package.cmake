# `cpack` in the build folder makes a .deb and a tarball.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The perfward project" CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_FILE_NAME "perfward-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION
  "perfward measures two commits side by side, stores the results, and fails only on a\nchange that is both real and large enough to matter.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# CPack can write this too, but then warns about each preloaded library, which has no soname.
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/generated/shlibs")
file(WRITE "${CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA}"
  "libperfward 1 perfward (>= ${PROJECT_VERSION})\nlibperfward-likwid 1 perfward (>= ${PROJECT_VERSION})\n")

# These are loaded or run on demand, so dpkg-shlibdeps cannot see them. Nor can it see the SQL.
set(depends git libcairo2 "libsqlite3-0 (>= 3.26)")
find_program(PERFWARD_DPKG_QUERY dpkg-query)
if(PERFWARD_DPKG_QUERY)
  get_filename_component(papi_name "${papi_file}" NAME)
  execute_process(COMMAND ${PERFWARD_DPKG_QUERY} --search "*/${papi_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    list(APPEND depends ${CMAKE_MATCH_1})
  endif()
endif()
string(REPLACE ";" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${depends}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev, libstdc++6, pkg-config, ccache, valgrind")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, wrk")

include(CPack)
