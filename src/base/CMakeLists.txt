ved_add_layer(base)
target_link_libraries(ved_base PUBLIC fmt::fmt glm::glm)
