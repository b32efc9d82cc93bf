add_executable(editing_bench EXCLUDE_FROM_ALL editing_bench.cpp)
target_link_libraries(editing_bench PRIVATE ved_render test_support)

pkg_check_modules(OSMESA QUIET IMPORTED_TARGET osmesa)
if(OSMESA_FOUND)
  add_executable(frames_bench EXCLUDE_FROM_ALL frames_bench.cpp llvmpipe.cpp)
  target_link_libraries(frames_bench PRIVATE ved_io test_support PkgConfig::OSMESA)
endif()
