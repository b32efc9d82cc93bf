#pragma once

#include "ved/ops/narrowing.hpp"
#include "ved/ops/transform.hpp"

/// Tools that make much from little: copies, tubes and walls.
namespace ved::ops {

/// From each copy to the next: a turn about a line, and a move.
struct ArrayStep {
  Vec3 offset{0};
  Axis axis = Axis::y;
  Vec3 center{0};  ///< A point on the axis.
  double degrees = 0;

  Transform times(int count) const;
};

/// Appends copies of the polygons and dots, until there are `count` with the original.
void repeat(Mesh& mesh, const Dots& dots, const Polygons& polygons, int count,
            const ArrayStep& step, Progress* progress = nullptr);

/// The cross section of a tube: a counter-clockwise outline about the path, with y up.
struct Section {
  std::vector<Vec2> corners;
  int symmetry = 1;  ///< How often it comes back onto itself in a full turn.

  Section turned(double degrees) const;
};

Section round_section(double radius, int segments);

/// The outline of a flat mesh, about the middle of its bounds: one loop of lines, or the rim of its
/// faces. Throws an Error if there is no such outline.
Section drawn_section(const Mesh& mesh, Progress* progress = nullptr);

/// Puts a closed tube with mitered corners around each run of the edges. Lines along them are used
/// up, and faces stay. Returns the new faces.
Polygons sweep(Mesh& mesh, const Edges& path, const Section& section, Progress* progress = nullptr);

/// Gives the faces a back that is `thickness` behind them, and closes the rim. Returns the faces
/// with the new ones. Where the shape is too thin, so is the wall, which is added to `narrowing`.
Polygons solidify(Mesh& mesh, const Polygons& faces, double thickness, Progress* progress = nullptr,
                  Narrowing* narrowing = nullptr);

}  // namespace ved::ops
