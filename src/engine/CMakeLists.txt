ved_add_layer(engine)
target_link_libraries(ved_engine PUBLIC ved_io PRIVATE TBB::tbb)
