#pragma once

#include <algorithm>

#include "ved/base/asset.hpp"

namespace ved {

std::span<const Asset> lua_library_assets();
std::span<const Asset> lua_example_assets();

/// The text of a file in assets/lua.
inline std::string_view lua_library_file(std::string_view name) {
  return std::ranges::find(lua_library_assets(), name, &Asset::name)->bytes;
}

}  // namespace ved
