#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "io/color/colors.hpp"
#include "ved/io/formats.hpp"

// The material libraries of OBJ files.

namespace ved::io {

inline constexpr std::size_t max_mtl_file_bytes = 64 << 20;
inline constexpr std::size_t max_materials = 500'000;

struct Material {
  Rgb color = plain_color;
  std::optional<Rgb> emission;
  std::string texture;  ///< A file name, or empty.
  std::string emission_texture;
  Vec2 texture_scale{1};
  Vec2 texture_offset{0};
  Path library;
};

using Materials = std::map<std::string, Material, std::less<>>;

/// Adds a library's materials. A name's last definition in it counts, unless an earlier library
/// has the name.
void read_mtl(std::string_view bytes, const Path& path, Materials& materials);

/// Our materials are named after their colors, so a name means the same in each of our libraries.
std::string material_name(Rgb color);

/// As `Rgb::hex` gives them.
using ColorSet = std::set<std::uint32_t>;

/// A material for each color, in sRGB.
std::string material_definitions(const ColorSet& colors);

/// All that one of our libraries says.
struct OwnLibrary {
  ColorSet colors;
  bool linear = false;
};

std::string mtl_text(const OwnLibrary& library);

/// Empty unless `bytes` are exactly as this or an earlier ved wrote them.
std::optional<OwnLibrary> as_own_library(std::string_view bytes);

}  // namespace ved::io
