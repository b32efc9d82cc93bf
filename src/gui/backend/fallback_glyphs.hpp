#pragma once

#include <deque>
#include <map>
#include <string_view>

#include "gui/backend/glyph_rasterizer.hpp"
#include "gui/backend/imgui_versions.hpp"

namespace ved::gui {

/// Adds letters to Dear ImGui's fonts when a frame first shows them, wherever its text came from.
class FallbackGlyphs {
 public:
  /// Call for each font, after it and all that is merged into it were added to the atlas.
  void extend_last_font(std::string_view file, float size);

  /// Call after `fonts_changed`.
  void add_to_atlas();

  /// Call between frames. True if the fonts must be loaded again, to get the letters that it found.
  bool find_missing();

 private:
  struct Letter {
    GlyphImage image;
    int atlas_rectangle = 0;
  };

  struct Font {
    std::string_view file;
    float size = 0;
    GlyphRasterizer* rasterizer = nullptr;
    std::map<ImWchar, Letter> letters;
    ImFontGlyph marker{};
  };

  GlyphRasterizer rasterizer_;
  std::deque<Font> fonts_;  ///< In the atlas's order. Dear ImGui points into them.
  bool probing_ = false;
};

/// True if the frame that was just finished lacks letters, which the next few frames will bring.
bool frame_lacks_glyphs();

}  // namespace ved::gui
