find_package(hwy REQUIRED)

ved_add_tests(render)
target_link_libraries(render_tests PRIVATE ved_io hwy::hwy)
add_dependencies(render_tests ved)
