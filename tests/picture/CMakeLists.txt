find_package(nlohmann_json REQUIRED)
find_package(GIF REQUIRED)

ved_add_tests(picture)
target_sources(picture_tests PRIVATE ../target/target_support.cpp)
target_link_libraries(picture_tests PRIVATE nlohmann_json::nlohmann_json GIF::GIF)
add_dependencies(picture_tests ved)
