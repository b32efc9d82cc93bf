#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ved/render/renderer.hpp"

namespace ved {

/// Turns that look from directions spread evenly over the sphere, in whole degrees.
std::vector<Vec3> spread_views(std::size_t count);

/// A way of drawing a mesh without a depth buffer.
struct Candidate {
  std::vector<PolygonId> order;  ///< Of its polygons.
  SortMode sort = SortMode::listed;
};

/// A pixel that shows `drawn`, though `nearest` is in front of it.
struct WrongPixel {
  PolygonId nearest;
  PolygonId drawn;
  double depth = 0;  ///< How far `nearest` stands off the plane of `drawn` there.
};

struct ViewResult {
  Vec3 degrees;
  Camera camera;
  std::size_t covered = 0;                     ///< Pixels that show a face.
  std::vector<std::vector<WrongPixel>> wrong;  ///< For each candidate.
};

/// Compares the candidates with the depth buffer in each view, in order.
void survey(const Mesh& mesh, std::span<const Candidate> candidates, std::span<const Vec3> views,
            const std::function<void(const ViewResult&)>& visit);

}  // namespace ved
