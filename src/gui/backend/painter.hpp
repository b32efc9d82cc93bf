#pragma once

#include <SDL.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "gui/backend/panel_triangle.hpp"

namespace ved::gui {

/// Turns Dear ImGui's finished frames into pixels.
class Painter {
 public:
  /// It serves the current ImGui context, which must outlive it.
  Painter();

  /// Paints where the frame differs from the last one, which the surface must still hold. Returns
  /// those parts.
  std::vector<PixelBox> paint(const ImDrawData& frame, SDL_Surface& surface);

  /// For when the surface has lost its pixels.
  void forget_last_frame() { size_ = {}; }

 private:
  struct Tile {
    PixelBox box;
    std::vector<std::uint32_t> triangles;  ///< Those that may touch it, from back to front.
    std::uint64_t hash = 0;                ///< Of those.
    std::optional<std::uint64_t> painted_hash;
  };

  void cut_into_tiles(Size size);
  void add_triangles(const ImDrawList& list, const ImDrawCmd& command, const ImVec2& density);
  void add_to_tiles(const PanelTriangle& triangle);
  void paint_tile(const Tile& tile, SDL_Surface& surface) const;

  Bitmaps bitmaps_;
  Size size_;
  int columns_ = 0;
  std::vector<Tile> tiles_;
  std::vector<PanelTriangle> triangles_;
};

}  // namespace ved::gui
