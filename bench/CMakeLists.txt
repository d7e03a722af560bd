# The fixed suite. It links libperfward statically, so that each commit brings its own.

find_package(OpenMP COMPONENTS C)
pkg_check_modules(KERNEL_LIBRARIES REQUIRED IMPORTED_TARGET sqlite3 libcjson)

file(GLOB sources CONFIGURE_DEPENDS kernels/*.c)
add_executable(kernels ${sources})
target_link_libraries(kernels PRIVATE perfward::static PkgConfig::KERNEL_LIBRARIES m)
if(OpenMP_C_FOUND)
  target_link_libraries(kernels PRIVATE OpenMP::OpenMP_C)
endif()
