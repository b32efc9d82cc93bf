ved_add_tests(editor edits)
target_sources(editor_tests PRIVATE ../ops/solids.cpp)
add_dependencies(editor_tests ved)
