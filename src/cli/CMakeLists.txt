find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

ved_add_layer(cli)
target_link_libraries(ved_cli PUBLIC ved_editor
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)
target_compile_definitions(ved_cli PRIVATE VED_VERSION="${PROJECT_VERSION}")

add_executable(ved main.cpp)
target_include_directories(ved PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ved PRIVATE ved_cli)
set_target_properties(ved PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
