#pragma once

#include <span>
#include <vector>

#include "ved/base/error.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// The color of a polygon whose file gives none: the default palette's light gray.
inline constexpr Rgb plain_color = Rgb::from_hex(0xcccccc);

/// OBJ, FBX and COLLADA name no color space, so it goes by the program that a file says wrote it.
bool has_linear_materials(std::string_view program);

/// The places in the palette that polygons use, in order.
std::vector<ColorIndex> colors_in_use(const Scene& scene);

/// True if every polygon has the color of one that has none.
bool is_all_plain(const Scene& scene);

/// Gives each of `wanted` a place in the palette, which grows to hold them. If it cannot hold all,
/// similar colors share a place, with a note.
std::vector<ColorIndex> add_to_palette(Palette& palette, std::span<const Ramp> wanted,
                                       Notes& notes);

/// The same for each polygon's color.
void paint(std::span<Style> styles, std::span<const Rgb> colors, Palette& palette, Notes& notes);

}  // namespace ved::io
