ved_add_layer(ops <ops/rewrite.hpp> <ops/topology.hpp> <ved/model/selection.hpp>)
target_link_libraries(ved_ops PUBLIC ved_model PRIVATE TBB::tbb)
