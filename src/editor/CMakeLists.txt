ved_add_layer(editor <ved/editor/editor.hpp>)
target_link_libraries(ved_editor PUBLIC ved_engine)
