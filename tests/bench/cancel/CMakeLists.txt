add_executable(cancel_bench EXCLUDE_FROM_ALL cancel_bench.cpp)
target_link_libraries(cancel_bench PRIVATE ved_editor ved_allocation test_support TBB::tbb)
