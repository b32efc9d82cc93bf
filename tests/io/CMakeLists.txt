pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

ved_add_tests(io)
target_link_libraries(io_tests PRIVATE PkgConfig::assimp)
add_dependencies(io_tests ved)
