#pragma once

#include "ops/tracing/texels.hpp"

namespace ved::ops::tracing {

struct TilePoint {
  Vec2 at{0};
  std::optional<std::uint32_t> side;  ///< Of the outline, if it lies on that.
  double share = 0;                   ///< How far along that side.
};

struct Tile {
  Dots points;
  Pixel color = clear_pixel;
};

/// A convex outline, cut into simple polygons of one color each. Clear parts have none.
struct Tiling {
  std::vector<TilePoint> points;  ///< The outline's corners come first.
  std::vector<Tile> tiles;
  /// How far a point may slide along a side, in cells, to meet a border from the next face.
  double slack = 0;

  /// An outline that is not cut has only this.
  Pixel color = clear_pixel;
  bool has_exact_colors = false;

  bool is_cut() const { return !points.empty(); }
  std::size_t polygon_count() const {
    return is_cut() ? tiles.size() : color == clear_pixel ? 0 : 1;
  }
};

/// A convex, counter-clockwise outline on a grid of unit cells, which starts at zero and just holds
/// it. Its corners are rounded, so that it is never in doubt where a side meets a line of the grid.
struct GridOutline {
  std::vector<Vec2> corners;
  Vec2 origin{0};  ///< Where the grid starts, among the corners that were given.
  Size size;
};

/// Nothing if the rounded outline is not strictly convex, or covers more than `most_cells`.
std::optional<GridOutline> on_grid(std::vector<Vec2> corners, double most_cells);

/// The side that two points share, if there is one.
std::optional<std::uint32_t> common_side(const TilePoint& a, const TilePoint& b,
                                         std::size_t side_count);

enum class Borders { stepped, smooth };

/// Cuts an outline along the borders between the colors of its cells, whose rows run upward.
Tiling tile_cells(const GridOutline& outline, const Image& cells, Borders borders);

}  // namespace ved::ops::tracing
