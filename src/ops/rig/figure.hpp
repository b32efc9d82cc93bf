#pragma once

#include <array>
#include <span>
#include <vector>

#include "ved/base/buckets.hpp"
#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

namespace ved::ops::rigging {

using PointId = Id<struct FigurePointTag>;
using PieceId = Id<struct FigurePieceTag>;
using PointTriple = std::array<PointId, 3>;
using TriangleCorners = std::array<Vec3, 3>;

/// What hangs together, whether its dots are shared or only lie in the same places.
struct Piece {
  std::vector<PointId> points;
  std::vector<PointTriple> triangles;
  Bounds box;
  Vec3 centroid{0};  ///< Of its area.
  double area = 0;
  double volume = 0;  ///< A guess if it is open. Never negative.
  bool is_closed = true;
  std::size_t part = 0;  ///< That of its first dot.
};

/// All parts of a model as one surface. Dots of open shells that lie in one place are one *point*.
/// Closed shells that only touch stay apart, so boxes may share corners.
struct Figure {
  Figure(std::span<const Mesh> parts, const Progress* progress);

  TriangleCorners corners(const PointTriple& triangle) const {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
  }

  std::vector<Vec3> points;
  std::vector<std::vector<PointId>> points_of_parts;  ///< For each dot of each part.
  std::vector<double> areas;                          ///< Each point's share of the surface.
  Buckets<PointId> neighbors;
  std::vector<Piece> pieces;
  std::vector<PieceId> piece_of;  ///< For each point.
  std::vector<std::uint32_t> place_in_piece;
  Bounds box;
  double size = 0;  ///< The diagonal of the box.
};

/// The x of the plane about which most of it is symmetric.
double symmetry_plane(const Figure& figure);

Bounds box_around(const TriangleCorners& corners);
Bounds widened(Bounds box, double margin);
inline bool contains(const Bounds& box, const Vec3& point) { return overlap(box, {point, point}); }

/// How far a ray goes to a triangle, in lengths of `direction`. Infinite if it misses.
double ray_distance(const Vec3& origin, const Vec3& direction, const TriangleCorners& corners);

}  // namespace ved::ops::rigging
