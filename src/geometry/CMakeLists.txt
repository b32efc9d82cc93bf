ved_add_layer(geometry)
target_link_libraries(ved_geometry PUBLIC ved_base PRIVATE TBB::tbb)
