ved_add_layer(render)
target_link_libraries(ved_render PUBLIC ved_model PRIVATE TBB::tbb)
