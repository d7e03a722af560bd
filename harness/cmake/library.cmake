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
add_library(perfward_common OBJECT
  ${harness}/base/error.c ${harness}/base/units.c ${harness}/base/wire.c
  ${harness}/counters/accounting.c ${harness}/counters/events.c)
target_include_directories(perfward_common SYSTEM PRIVATE "${PAPI_INCLUDE_DIR}")
target_compile_definitions(perfward_common PRIVATE "PW_PAPI_LIBRARY=\"${papi_file}\"")

add_library(perfward_runtime OBJECT
  ${harness}/runtime/bench.c ${harness}/runtime/main.c ${harness}/runtime/meter.c
  ${harness}/runtime/registry.c ${harness}/runtime/spread.c ${harness}/runtime/standalone.c
  ${harness}/runtime/worker.c)

foreach(part perfward_common perfward_runtime)
  target_include_directories(${part} PRIVATE ${harness} ${harness}/include)
  # The readings stay cheap in a parent's debug build, and out of reach of its LTO.
  target_compile_options(${part} PRIVATE -O2 -fno-lto)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endforeach()

set(objects $<TARGET_OBJECTS:perfward_common> $<TARGET_OBJECTS:perfward_runtime>)
add_library(perfward SHARED ${objects})
add_library(perfward_static STATIC ${objects})
set_target_properties(perfward PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
set_target_properties(perfward_static PROPERTIES OUTPUT_NAME perfward EXPORT_NAME static)
foreach(library perfward perfward_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${harness}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${library} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endforeach()
add_library(perfward::perfward ALIAS perfward)
add_library(perfward::static ALIAS perfward_static)

set(pc_includedir "${harness}/include")
configure_file(${harness}/cmake/perfward.pc.in "${PROJECT_BINARY_DIR}/lib/pkgconfig/perfward.pc" @ONLY)
export(TARGETS perfward perfward_static NAMESPACE perfward::
       FILE "${PROJECT_BINARY_DIR}/lib/cmake/perfward/perfwardConfig.cmake")
