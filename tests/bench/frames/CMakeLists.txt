add_executable(editing_bench EXCLUDE_FROM_ALL editing_bench.cpp)
target_link_libraries(editing_bench PRIVATE ved_render test_support)

add_executable(playback_bench EXCLUDE_FROM_ALL playback_bench.cpp)
target_link_libraries(playback_bench PRIVATE ved_render test_support)
target_include_directories(playback_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)

add_executable(pictures_bench EXCLUDE_FROM_ALL pictures_bench.cpp)
target_link_libraries(pictures_bench PRIVATE ved_picture test_support)

pkg_check_modules(OSMESA QUIET IMPORTED_TARGET osmesa)
if(OSMESA_FOUND)
  add_executable(frames_bench EXCLUDE_FROM_ALL frames_bench.cpp llvmpipe.cpp)
  target_link_libraries(frames_bench PRIVATE ved_io ved_render test_support PkgConfig::OSMESA)
endif()
