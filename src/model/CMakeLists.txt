ved_add_layer(model <ved/model/scene.hpp> <ved/model/error.hpp> <map>)
target_link_libraries(ved_model PUBLIC fmt::fmt glm::glm PRIVATE TBB::tbb)
