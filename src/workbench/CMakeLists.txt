find_package(nlohmann_json REQUIRED)

ved_add_layer(workbench)
target_link_libraries(ved_workbench PUBLIC ved_lua ved_picture
                      PRIVATE TBB::tbb nlohmann_json::nlohmann_json)

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/samples/*.ved)
ved_embed(ved_workbench sample_assets ${samples})
