#include <algorithm>

#include "ved/geometry/polygon.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// The lesser area of the triangles that start at a corner, one way round and the other. A flip or
/// a mirror keeps the first corner, and goes round the other way.
double soundness_from(const Outline& outline, std::size_t first, const Vec3& normal) {
  const auto turn_at = [&](std::size_t corner) {
    const Vec3& at = outline[corner];
    return glm::dot(
        glm::cross(at - outline[outline.previous(corner)], outline[outline.next(corner)] - at),
        normal);
  };
  const double forward = turn_at(outline.next(first));
  return std::min(forward, std::max(turn_at(outline.previous(first)), forward / 100));
}

}  // namespace

void choose_first_corners(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  std::vector<DotId> corners = mesh.corners.to_vector();
  for (const PolygonId id : watched(polygons, progress, 0, 1)) {
    const Outline outline(mesh, id);
    const Vec3 normal = area_vector(outline);
    // Another start may fold a warped face the other way, so a fair one stays.
    double best = std::max(4 * soundness_from(outline, 0, normal), 0.0);
    std::size_t first = 0;
    for (std::size_t corner = 1; corner < outline.size(); ++corner) {
      if (const double soundness = soundness_from(outline, corner, normal); soundness > best) {
        best = soundness;
        first = corner;
      }
    }
    const auto start = corners.begin() + mesh.starts[id];
    std::rotate(start, start + first, start + outline.size());
  }
  mesh.corners = std::move(corners);
}

}  // namespace ved::ops
