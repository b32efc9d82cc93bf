ved_add_layer(io)
target_link_libraries(ved_io PUBLIC ved_ops ved_render PRIVATE TBB::tbb)
