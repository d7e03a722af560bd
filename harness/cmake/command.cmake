# The perfward command. A parent project that lacks its libraries still gets libperfward.

if(PKG_CONFIG_FOUND)
  pkg_check_modules(PERFWARD_SQLITE QUIET IMPORTED_TARGET sqlite3>=3.26)
  pkg_check_modules(PERFWARD_CJSON QUIET IMPORTED_TARGET libcjson)
  pkg_check_modules(PERFWARD_EXPAT QUIET IMPORTED_TARGET expat)
  pkg_check_modules(PERFWARD_PCRE2 QUIET IMPORTED_TARGET libpcre2-8)
endif()
find_library(DW_LIBRARY dw)
find_library(ELF_LIBRARY elf)
find_path(DW_INCLUDE_DIR elfutils/libdwfl.h)
find_path(CAIRO_INCLUDE_DIR cairo-pdf.h PATH_SUFFIXES cairo)
if(NOT PERFWARD_SQLITE_FOUND OR NOT PERFWARD_CJSON_FOUND OR NOT DW_LIBRARY OR NOT ELF_LIBRARY
   OR NOT PERFWARD_EXPAT_FOUND OR NOT PERFWARD_PCRE2_FOUND OR NOT DW_INCLUDE_DIR OR NOT CAIRO_INCLUDE_DIR)
  set(advice
      "The perfward command needs pkg-config, libsqlite3-dev, libcjson-dev, libexpat1-dev, libpcre2-dev, libdw-dev and libcairo2-dev.")
  if(standalone)
    message(FATAL_ERROR "${advice} -DPERFWARD_COMMAND=OFF builds only the library.")
  endif()
  message(STATUS "${advice} Building only the library.")
  return()
endif()

set(embedded "")
file(GLOB texts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/db/*.sql ${PROJECT_SOURCE_DIR}/reports/web/* ${harness}/counters/groups/*
  ${harness}/cli/templates/* ${harness}/project/init/templates/* ${harness}/project/build/*.sh)
foreach(file ${texts} ci/github/workflow.yml ci/github/publish.yml ci/gitlab/perfward.yml ci/slurm/perfward.sh)
  get_filename_component(name ${file} NAME)
  set(header "${PROJECT_BINARY_DIR}/generated/embedded/${name}.h")
  add_custom_command(OUTPUT "${header}"
    COMMAND ${CMAKE_COMMAND} "-DINPUT=${PROJECT_SOURCE_DIR}/${file}" "-DOUTPUT=${header}"
            -P ${harness}/cmake/embed.cmake
    DEPENDS "${PROJECT_SOURCE_DIR}/${file}" ${harness}/cmake/embed.cmake VERBATIM)
  list(APPEND embedded "${header}")
endforeach()

# Every source is in the core, unless it is the library's, the command line's, or a template.
file(GLOB_RECURSE core CONFIGURE_DEPENDS ${harness}/*.c ${PROJECT_SOURCE_DIR}/db/*.c
                                         ${PROJECT_SOURCE_DIR}/reports/*.c)
file(GLOB_RECURSE cli CONFIGURE_DEPENDS ${harness}/cli/*.c)
file(GLOB_RECURSE others ${harness}/runtime/*.c ${harness}/project/init/templates/*.c)
get_target_property(common perfward_common SOURCES)
list(REMOVE_ITEM core ${common} ${cli} ${others})

file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
add_library(perfward_core STATIC ${core} ${embedded} $<TARGET_OBJECTS:perfward_common>)
target_include_directories(perfward_core PUBLIC ${harness} ${PROJECT_SOURCE_DIR}
                                         PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_compile_definitions(perfward_core PUBLIC "PW_VERSION=\"${PROJECT_VERSION}\""
                                         PRIVATE "PW_BIN_TO_LIB=\"${bin_to_lib}\"")
target_link_libraries(perfward_core PUBLIC PkgConfig::PERFWARD_CJSON m ${CMAKE_DL_LIBS}
                                    PRIVATE PkgConfig::PERFWARD_SQLITE PkgConfig::PERFWARD_EXPAT
                                            PkgConfig::PERFWARD_PCRE2 ${DW_LIBRARY} ${ELF_LIBRARY} pthread)
# Where GNU libiconv lies beside those libraries, as in conda, its header hides the C library's.
find_library(ICONV_LIBRARY iconv)
if(ICONV_LIBRARY)
  target_link_libraries(perfward_core PRIVATE ${ICONV_LIBRARY})
endif()
# Without it, x86-64 programs are compared whole, and not function by function.
find_library(ZYDIS_LIBRARY Zydis)
find_path(ZYDIS_INCLUDE_DIR Zydis/Encoder.h) # new in version 4
if(ZYDIS_LIBRARY AND ZYDIS_INCLUDE_DIR)
  target_compile_definitions(perfward_core PUBLIC PW_HAS_ZYDIS)
  target_include_directories(perfward_core SYSTEM PRIVATE ${ZYDIS_INCLUDE_DIR})
  target_link_libraries(perfward_core PRIVATE ${ZYDIS_LIBRARY})
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(STATUS "Without Zydis 4 (libzydis-dev), a change to a program has all its benchmarks measured.")
endif()
# cairo is loaded on demand, since it brings dozens of libraries, and perfward is also the linker.
target_include_directories(perfward_core SYSTEM PUBLIC ${DW_INCLUDE_DIR} PRIVATE ${CAIRO_INCLUDE_DIR})

# The CI jobs that `init` writes get perfward from where this copy came from.
set(PERFWARD_SOURCE "" CACHE STRING "A git address of perfward, for users' CI (default: origin's)")
set(source "${PERFWARD_SOURCE}")
set(revision "")
if(EXISTS "${PROJECT_SOURCE_DIR}/.git")
  set(quietly WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(source)
    execute_process(COMMAND git rev-parse HEAD OUTPUT_VARIABLE revision ${quietly})
  else()
    execute_process(COMMAND git config remote.origin.url OUTPUT_VARIABLE source ${quietly})
    execute_process(COMMAND git merge-base HEAD origin/HEAD OUTPUT_VARIABLE revision ${quietly})
    # CI has no SSH key, and must not get the builder's token.
    string(REGEX REPLACE "^git@([^:/]+):" "https://\\1/" source "${source}")
    string(REGEX REPLACE "://[^/]*@" "://" source "${source}")
  endif()
endif()
if(NOT source MATCHES "^[a-z]+://[-A-Za-z0-9._~:/]+$")
  set(source "")
  set(revision "")
endif()
set_source_files_properties(${harness}/cli/commands/setup/init.c PROPERTIES
  COMPILE_DEFINITIONS "PW_SOURCE=\"${source}\";PW_SOURCE_REVISION=\"${revision}\"")

# What the command preloads: `clock` into programs that time themselves, and `probe` or `heap` into runs
# that only count. A sanitizer's runtime cannot follow them there, so they share no objects with the rest.
add_library(perfward_windows OBJECT ${harness}/runtime/probe/probe.c ${harness}/runtime/bench/span_marks.c ${common})
target_include_directories(perfward_windows SYSTEM PRIVATE "${PAPI_INCLUDE_DIR}")
target_compile_definitions(perfward_windows PRIVATE "PW_PAPI_LIBRARY=\"${papi_file}\"")
file(GLOB sources CONFIGURE_DEPENDS ${harness}/runtime/clock/*.c)
add_library(perfward_clock MODULE ${sources})
add_library(perfward_probe MODULE $<TARGET_OBJECTS:perfward_windows>)
add_library(perfward_heap MODULE $<TARGET_OBJECTS:perfward_windows> ${harness}/runtime/probe/heap.c)
target_compile_options(perfward_heap PRIVATE -fno-builtin)
foreach(name windows clock probe heap)
  target_include_directories(perfward_${name} PRIVATE ${harness} ${harness}/include)
  target_compile_options(perfward_${name} PRIVATE -O2 -fno-lto -fno-sanitize=all)
  target_link_options(perfward_${name} PRIVATE -fno-sanitize=all -Wl,-z,now)
  target_link_libraries(perfward_${name} PRIVATE ${CMAKE_DL_LIBS} pthread)
  set_target_properties(perfward_${name} PROPERTIES OUTPUT_NAME perfward-${name} POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${private}")
endforeach()

add_executable(perfward_command ${cli})
target_include_directories(perfward_command PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(perfward_command PRIVATE perfward_core)
add_dependencies(perfward_command perfward_clock perfward_probe perfward_heap)
set_target_properties(perfward_command PROPERTIES
  OUTPUT_NAME perfward EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_executable(perfward::command ALIAS perfward_command)
