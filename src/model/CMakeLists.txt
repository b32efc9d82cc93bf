ved_add_layer(model)
target_link_libraries(ved_model PUBLIC ved_geometry PRIVATE TBB::tbb)
