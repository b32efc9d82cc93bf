ved_add_layer(platform)
target_link_libraries(ved_platform PUBLIC ved_model)
