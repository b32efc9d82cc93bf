#pragma once

#include <span>
#include <vector>

#include "ved/model/mesh.hpp"

/// The pieces of a painted face are ordinary polygons: see `PaintTag`.
namespace ved {

/// An edge between two pieces of one painted face.
struct PaintSeam {
  Edge edge;
  PolygonId one;
  PolygonId other;
};

/// A side of a piece that lies on its painted face's outline.
struct RimSide {
  DotId from;
  DotId to;
  PolygonId piece;
};

/// The sides of some pieces, by whether another of them lies across.
struct PieceSides {
  PieceSides(const Mesh& mesh, std::span<const PolygonId> pieces);

  std::vector<PaintSeam> seams;  ///< Sorted by edge.
  std::vector<RimSide> rim;
};

/// The dots that are there only for the paint, sorted: those inside a painted face, and those where
/// a seam meets a straight part of the outline.
std::vector<DotId> paint_dots(const Mesh& mesh, const PieceSides& sides);

}  // namespace ved
