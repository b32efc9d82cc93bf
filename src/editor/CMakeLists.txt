ved_add_layer(editor)
target_link_libraries(ved_editor PUBLIC ved_target)
