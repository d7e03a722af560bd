# libperfward. The build folder is laid out like an installation, so it can be used as one.

if(PKG_CONFIG_FOUND)
  pkg_check_modules(PERFWARD_PAPI QUIET papi)
endif()
find_path(PAPI_INCLUDE_DIR papi.h HINTS ${PERFWARD_PAPI_INCLUDE_DIRS} ENV PAPI_DIR PATH_SUFFIXES include)
find_library(PAPI_LIBRARY papi HINTS ${PERFWARD_PAPI_LIBRARY_DIRS} ENV PAPI_DIR PATH_SUFFIXES lib)
if(NOT PAPI_INCLUDE_DIR OR NOT PAPI_LIBRARY)
  message(FATAL_ERROR "PAPI was not found. Install libpapi-dev, or set PAPI_DIR to its prefix.")
endif()
# PAPI is loaded on demand: by its soname, or else from where it was found.
get_filename_component(papi_file "${PAPI_LIBRARY}" REALPATH)

set(harness "${PROJECT_SOURCE_DIR}/harness")

# What both ends of the protocol use.
file(GLOB sources CONFIGURE_DEPENDS ${harness}/counters/sources/*.c)
add_library(perfward_common OBJECT
  ${harness}/util/error.c ${harness}/util/units.c ${harness}/protocol/wire.c ${harness}/os/cpus.c
  ${harness}/counters/accounting.c ${harness}/counters/events.c ${sources})
target_include_directories(perfward_common SYSTEM PRIVATE "${PAPI_INCLUDE_DIR}")
target_compile_definitions(perfward_common PRIVATE "PW_PAPI_LIBRARY=\"${papi_file}\"")

file(GLOB sources CONFIGURE_DEPENDS ${harness}/runtime/bench/*.c)
add_library(perfward_runtime OBJECT ${sources})

# Regions, tags and marks, which the LIKWID library has too.
file(GLOB sources CONFIGURE_DEPENDS ${harness}/runtime/markers/*.c)
list(REMOVE_ITEM sources ${harness}/runtime/markers/likwid.c)
add_library(perfward_markers OBJECT ${sources})
add_library(perfward_likwid SHARED ${harness}/runtime/markers/likwid.c
  $<TARGET_OBJECTS:perfward_common> $<TARGET_OBJECTS:perfward_markers>)

foreach(part perfward_common perfward_runtime perfward_markers perfward_likwid)
  target_include_directories(${part} PRIVATE ${harness} ${harness}/include)
  # The readings stay cheap in a parent's debug build, and out of reach of its LTO.
  target_compile_options(${part} PRIVATE -O2 -fno-lto)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endforeach()

set(objects $<TARGET_OBJECTS:perfward_common> $<TARGET_OBJECTS:perfward_runtime>
            $<TARGET_OBJECTS:perfward_markers>)
add_library(perfward SHARED ${objects})
add_library(perfward_static STATIC ${objects})
set_target_properties(perfward PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
set_target_properties(perfward_static PROPERTIES OUTPUT_NAME perfward EXPORT_NAME static)
foreach(library perfward perfward_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${harness}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS} pthread)
  set_target_properties(${library} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endforeach()
add_library(perfward::perfward ALIAS perfward)
add_library(perfward::static ALIAS perfward_static)

# In a folder of its own, where its liblikwid.so cannot shadow the real one.
set(private "${PROJECT_BINARY_DIR}/lib/perfward")
file(MAKE_DIRECTORY "${private}/likwid")
file(CREATE_LINK libperfward-likwid.so.1 "${private}/likwid/liblikwid.so" SYMBOLIC)
set_target_properties(perfward_likwid PROPERTIES OUTPUT_NAME perfward-likwid EXPORT_NAME likwid
  SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${private}/likwid")
target_include_directories(perfward_likwid INTERFACE $<BUILD_INTERFACE:${harness}/include/likwid>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/perfward/likwid>)
target_link_libraries(perfward_likwid PRIVATE ${CMAKE_DL_LIBS} pthread)
add_library(perfward::likwid ALIAS perfward_likwid)
# A thread that ends calls into these, so they must stay loaded.
target_link_options(perfward PRIVATE -Wl,-z,nodelete)
target_link_options(perfward_likwid PRIVATE -Wl,-z,nodelete)

# A compiled module suits one compiler. Users of others compile the sources, which are installed.
find_program(PERFWARD_GFORTRAN gfortran)
if(PERFWARD_GFORTRAN)
  foreach(module perfward likwid/likwid)
    get_filename_component(folder "${private}/${module}" DIRECTORY)
    add_custom_command(OUTPUT "${private}/${module}.mod"
      COMMAND ${PERFWARD_GFORTRAN} -fsyntax-only "-J${folder}" "${harness}/include/${module}.f90"
      COMMAND ${CMAKE_COMMAND} -E touch "${private}/${module}.mod"
      DEPENDS "${harness}/include/${module}.f90" VERBATIM)
  endforeach()
  add_custom_target(perfward_fortran ALL DEPENDS "${private}/perfward.mod" "${private}/likwid/likwid.mod")
  foreach(library perfward perfward_static perfward_likwid)
    set(folder perfward)
    if(library STREQUAL perfward_likwid)
      set(folder perfward/likwid)
    endif()
    add_dependencies(${library} perfward_fortran)
    target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/lib/${folder}>"
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}/${folder}>)
  endforeach()
endif()

set(pc_includedir "${harness}/include")
set(pc_likwid_includedir "${harness}/include/likwid")
configure_file(${harness}/cmake/perfward-likwid.pc.in
               "${PROJECT_BINARY_DIR}/lib/pkgconfig/perfward-likwid.pc" @ONLY)
configure_file(${harness}/cmake/perfward.pc.in "${PROJECT_BINARY_DIR}/lib/pkgconfig/perfward.pc" @ONLY)
export(TARGETS perfward perfward_static perfward_likwid NAMESPACE perfward::
       FILE "${PROJECT_BINARY_DIR}/lib/cmake/perfward/perfwardConfig.cmake")
