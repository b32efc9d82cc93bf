find_package(nlohmann_json REQUIRED)
find_package(GIF REQUIRED)

ved_add_layer(picture)
target_link_libraries(ved_picture PUBLIC ved_target
                      PRIVATE TBB::tbb GIF::GIF
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
