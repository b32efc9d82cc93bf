#pragma once

#include <string>
#include <vector>

#include "ved/platform/files.hpp"

namespace ved {

struct InstalledFont {
  std::string name;  ///< Family and style, such as "DejaVu Sans Bold".
  Path path;
};

/// The TrueType and OpenType fonts that have outlines, sorted by name and without repeats. Of a
/// file that holds several, only the first is listed. Each call asks the system again.
std::vector<InstalledFont> installed_fonts();

struct FontFace {
  Path path;
  int index = 0;  ///< Within the file, as FreeType counts.
};

/// Where to look for a letter that ved's own fonts lack, with the best for the user's language
/// first.
std::vector<FontFace> fallback_fonts();

}  // namespace ved
