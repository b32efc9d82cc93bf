find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
# Draco's description for pkg-config has wrong paths in Debian 13.
find_path(VED_DRACO_HEADERS draco/compression/decode.h REQUIRED)
find_library(VED_DRACO_LIBRARY draco REQUIRED)
find_path(VED_STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(VED_STB_LIBRARY stb)

ved_add_layer(io)
target_link_libraries(ved_io PUBLIC ved_platform ved_ops PRIVATE TBB::tbb
                      PkgConfig::assimp ${VED_DRACO_LIBRARY} PkgConfig::exif PkgConfig::fonts
                      meshoptimizer::meshoptimizer pugixml::pugixml)
target_include_directories(ved_io SYSTEM PRIVATE ${VED_DRACO_HEADERS} ${VED_STB_HEADERS})
# Debian makes a library of stb. Other systems have only its headers, which hold the code too.
if(VED_STB_LIBRARY)
  target_link_libraries(ved_io PRIVATE ${VED_STB_LIBRARY})
else()
  set_property(SOURCE color/image_file.cpp PROPERTY
               COMPILE_DEFINITIONS STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
endif()

file(GLOB palettes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/palettes/*.hex)
ved_embed(ved_io palette_assets ${palettes})
ved_embed_fonts(ved_io lettering_assets Inter-Bold.otf)
