ved_add_layer(model)
target_link_libraries(ved_model PUBLIC fmt::fmt glm::glm PRIVATE TBB::tbb)
