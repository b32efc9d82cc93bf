#pragma once

#include "ops/rewrite.hpp"

/// The curved parts of a rounded bevel.
namespace ved::ops {

/// A point of a curved surface, with the unit normal there.
struct SurfacePoint {
  Vec3 position;
  Vec3 normal;
};

/// The points between `from` and `to` on an arc that leaves both toward `corner`. It is round when
/// seen along an edge whose faces turn by `turn` radians, and are cut back equally far.
std::vector<SurfacePoint> fillet(const SurfacePoint& from, const Vec3& corner,
                                 const SurfacePoint& to, double turn, int segments);

/// Triangles that close a rim of such arcs smoothly: as part of a ball, if the rim lies on one.
/// `normals` has one for each dot of the rim. New dots come from `origin`.
std::vector<Dots> dome(Rewrite& rewrite, const Dots& rim, std::span<const Vec3> normals,
                       int segments, DotId origin);

}  // namespace ved::ops
