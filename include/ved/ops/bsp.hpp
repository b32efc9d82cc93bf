#pragma once

#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

namespace ved::ops {

/// At worst, building takes time by the square of this count.
inline constexpr std::size_t max_bsp_polygons = 20'000;

using BspNodeId = Id<struct BspNodeTag>;

struct BspNode {
  Plane plane;
  DotId dot;  ///< A dot on the plane.
  /// The run of the tree's polygons that lie in the plane, facing either way. It may be empty.
  PolygonId first_polygon;
  std::uint32_t polygon_count = 0;
  BspNodeId front;  ///< Not valid if nothing is on that side.
  BspNodeId back;
};

/// Polygons cut and sorted by planes, so that a walk lists them from far to near for any eye.
struct BspTree {
  /// Convex faces, lines and points. The source's dots keep their numbers; cuts add more.
  Mesh mesh;
  std::vector<PolygonId> sources;  ///< For each polygon, the one that it is part of.
  std::vector<BspNode> nodes;      ///< The root comes first. Empty without polygons.
  std::size_t splits = 0;          ///< How many times a plane cut a polygon.
};

struct BspOptions {
  /// A polygon that is warped, or reaches through a plane, by no more than this is left whole.
  double slack = 0;
};

/// A slack that hides the unevenness of rounded coordinates: under a pixel at 1,000 across.
double invisible_slack(const Mesh& mesh);

/// Tries many planes at each node, and takes the one that cuts least. Throws an Error past the
/// limit, or if the cuts multiply the polygons beyond use.
BspTree build_bsp(const Mesh& mesh, const BspOptions& options = {}, Progress* progress = nullptr);

/// The tree's polygons, to be drawn in this order.
std::vector<PolygonId> far_to_near(const BspTree& tree, const Vec3& eye);

}  // namespace ved::ops
