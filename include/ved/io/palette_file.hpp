#pragma once

#include <string_view>
#include <vector>

#include "ved/base/error.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/palette.hpp"
#include "ved/platform/files.hpp"

namespace ved {

std::vector<FormatInfo> palette_formats();

/// The extension gives the format.
Palette load_palette(const Path& path);
Palette parse_palette(std::string_view bytes, const Path& name);

/// Returns what the format could not hold.
Notes save_palette(const Palette& palette, const Path& path);

/// "vga" (the default palette), "ega", "pico8", "gameboy" and "c64".
std::vector<std::string_view> built_in_palette_names();
Palette built_in_palette(std::string_view name);

}  // namespace ved
