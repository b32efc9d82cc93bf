#pragma once

#include <algorithm>

#include "ved/base/asset.hpp"

namespace ved {

// One for each folder of assets/starters.
std::span<const Asset> c_starter_assets();  ///< What all machines that take C share.
std::span<const Asset> runtime_starter_assets();
std::span<const Asset> turntable_starter_assets();
std::span<const Asset> scene_starter_assets();
std::span<const Asset> film_starter_assets();
std::span<const Asset> gba_starter_assets();
std::span<const Asset> vga_starter_assets();
std::span<const Asset> amiga_starter_assets();
std::span<const Asset> pico8_starter_assets();

inline Asset asset_called(std::span<const Asset> assets, std::string_view name) {
  return *std::ranges::find(assets, name, &Asset::name);
}

}  // namespace ved
