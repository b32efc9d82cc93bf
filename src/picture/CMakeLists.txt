find_package(nlohmann_json REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)

ved_add_layer(picture)
target_link_libraries(ved_picture PUBLIC ved_engine
                      PRIVATE TBB::tbb PkgConfig::cgif
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
