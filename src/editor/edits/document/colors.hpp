#pragma once

#include "ved/model/palette.hpp"

namespace ved::edits {

/// Throws an Error if the palette is full.
ColorIndex append_color(Palette& palette, const Ramp& ramp);

/// The palette's entry of this color, appended if it has none.
ColorIndex find_or_append_color(Palette& palette, const Ramp& ramp);

/// Gives each polygon the index that `choose` returns for its ramp in `palette`.
template <class Choose>
void recolor(Mesh& mesh, const Palette& palette, const Choose& choose) {
  std::vector<std::optional<ColorIndex>> chosen(palette.size());
  for (Style& style : mesh.styles.edit()) {
    std::optional<ColorIndex>& index = chosen[palette.wrap(style.color)];
    if (!index) index = choose(palette[style.color]);
    style.color = *index;
  }
}

}  // namespace ved::edits
