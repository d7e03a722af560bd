# The unit tests. The tests of the whole product are in Python; ci/test.sh runs both.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

include_directories(support)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE perfward_core PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

target_sources(test_schedule PRIVATE support/null_driver.c)
target_sources(test_equivalence PRIVATE support/null_driver.c)
target_sources(test_gross PRIVATE support/null_driver.c)
target_sources(test_runner PRIVATE support/fake_launcher.c)

# Lets the Python tests hold the statistics against SciPy.
add_executable(stats_probe unit/stats/stats_probe.c)
target_link_libraries(stats_probe PRIVATE perfward_core)

# Lets them see which functions differ between two builds, for any processor.
add_executable(image_probe unit/image/image_probe.c)
target_link_libraries(image_probe PRIVATE perfward_core)

# Only ci/fuzz.sh builds these, with clang.
file(GLOB_RECURSE fuzzers CONFIGURE_DEPENDS unit/fuzz_*.c)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE perfward_core -fsanitize=fuzzer)
endforeach()
