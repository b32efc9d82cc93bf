find_package(nlohmann_json REQUIRED)

ved_add_layer(editor)
target_link_libraries(ved_editor PUBLIC ved_engine
                      PRIVATE TBB::tbb $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/samples/*.ved)
ved_embed(ved_editor sample_assets ${samples})
