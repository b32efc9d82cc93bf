#pragma once

#include <functional>
#include <optional>

#include "ops/solid/drawing/projection.hpp"

namespace ved::ops {

using Stroke = std::array<Vec3, 2>;

/// Strokes to be projected onto the nearest of some faces.
struct Engraving {
  Projection projection;
  Polygons faces;  ///< Not both sides of a two-sided one, whose other side follows.
  std::vector<Stroke> strokes;

  /// The style for a place in the view, given the face's own, if the strokes enclose that place.
  /// Without this, every stroke stays as an edge.
  std::function<std::optional<Style>(const Vec2&, Style)> paint;
};

struct Engraved {
  Polygons painted;
  Edges seams;  ///< The strokes, if there was no paint.
};

/// Splits the faces, and leaves their shape as it is. Their neighbors get the dots on shared edges.
Engraved engrave(Mesh& mesh, const Engraving& engraving, Progress* progress);

/// A dot of the faces, or else a place on one of their edges, within `reach` of the point.
std::optional<Vec3> drawn_to_edges(const Mesh& mesh, const Polygons& faces, const Vec3& point,
                                   double reach);

}  // namespace ved::ops
