add_library(ved_edits ALIAS ved_editor)
ved_add_tests(edits)
target_sources(edits_tests PRIVATE ../ops/solids.cpp)
add_dependencies(edits_tests ved)
