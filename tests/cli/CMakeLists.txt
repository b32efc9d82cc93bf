find_package(nlohmann_json REQUIRED)

ved_add_tests(cli)
target_sources(cli_tests PRIVATE ../target/target_support.cpp)
target_link_libraries(cli_tests PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(cli_tests ved)
