#pragma once

#include "ved/base/asset.hpp"

namespace ved {

std::span<const Asset> starter_template_assets();
std::span<const Asset> c_starter_assets();  ///< What the machines that take C share.
std::span<const Asset> gba_starter_assets();
std::span<const Asset> vga_starter_assets();
std::span<const Asset> amiga_starter_assets();
std::span<const Asset> pico8_starter_assets();

}  // namespace ved
