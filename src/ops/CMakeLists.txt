pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)

ved_add_layer(ops)
target_link_libraries(ved_ops PUBLIC ved_model PRIVATE TBB::tbb PkgConfig::clipper)
