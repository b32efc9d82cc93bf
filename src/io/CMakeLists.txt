find_package(simdjson REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 harfbuzz)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

ved_add_layer(io)
target_link_libraries(ved_io PUBLIC ved_platform ved_ops ved_render PRIVATE TBB::tbb PkgConfig::stb
                      PkgConfig::assimp PkgConfig::draco PkgConfig::exif PkgConfig::fonts
                      meshoptimizer::meshoptimizer simdjson::simdjson pugixml::pugixml)

file(GLOB palettes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/palettes/*.hex)
ved_embed(ved_io palette_assets ${palettes})
ved_embed_fonts(ved_io lettering_assets Inter-Bold.otf)
