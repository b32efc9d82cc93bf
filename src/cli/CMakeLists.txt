find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

ved_add_layer(cli)
target_link_libraries(ved_cli PUBLIC ved_lua ved_picture
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)
target_compile_definitions(ved_cli PRIVATE VED_VERSION="${PROJECT_VERSION}")
