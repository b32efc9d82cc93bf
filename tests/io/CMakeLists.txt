pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

ved_add_tests(io)
target_link_libraries(io_tests PRIVATE PkgConfig::assimp)
add_dependencies(io_tests ved)

add_executable(reader_stand_in reader/stand_in.cpp)
target_link_libraries(reader_stand_in PRIVATE ved_platform)
add_dependencies(io_tests reader_stand_in)
target_compile_definitions(io_tests PRIVATE READER_STAND_IN="$<TARGET_FILE:reader_stand_in>")
