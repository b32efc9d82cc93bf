# find_package(ved) gives the target ved::core. Its libraries are static, so what they use must be
# found too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(glm)
find_dependency(TBB)
find_dependency(hwy)
find_dependency(meshoptimizer)
find_dependency(pugixml)
find_dependency(GIF)
find_dependency(PkgConfig)
pkg_check_modules(clipper REQUIRED QUIET IMPORTED_TARGET polyclipping)
pkg_check_modules(fonts REQUIRED QUIET IMPORTED_TARGET freetype2 harfbuzz fribidi)
pkg_check_modules(assimp REQUIRED QUIET IMPORTED_TARGET assimp)
pkg_check_modules(exif REQUIRED QUIET IMPORTED_TARGET libexif)
# Not needed if Lua was compiled into the library, with VED_LUA_SOURCES.
pkg_check_modules(lua QUIET IMPORTED_TARGET lua5.4-c++)

include(${CMAKE_CURRENT_LIST_DIR}/ved-targets.cmake)
