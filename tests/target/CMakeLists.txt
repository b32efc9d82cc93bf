find_package(nlohmann_json REQUIRED)

ved_add_tests(target)
target_link_libraries(target_tests PRIVATE ved_picture nlohmann_json::nlohmann_json)
add_dependencies(target_tests ved)
