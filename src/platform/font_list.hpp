#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "ved/base/text.hpp"
#include "ved/platform/system_fonts.hpp"

namespace ved {

/// Whether it is TrueType or OpenType.
inline bool is_font_file(const Path& file) {
  const std::string extension = extension_of(file);
  return extension == ".ttf" || extension == ".otf" || extension == ".ttc" || extension == ".otc";
}

/// Letter case does not count.
inline std::vector<InstalledFont> sorted_without_repeats(std::vector<InstalledFont> fonts) {
  const auto name = [](const InstalledFont& font) { return lower_case(font.name); };
  std::ranges::sort(fonts, {},
                    [&](const InstalledFont& font) { return std::tuple(name(font), font.path); });
  const auto same = [&](const InstalledFont& a, const InstalledFont& b) {
    return name(a) == name(b);
  };
  fonts.erase(std::unique(fonts.begin(), fonts.end(), same), fonts.end());
  return fonts;
}

}  // namespace ved
