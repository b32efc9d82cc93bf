#include "ved/model/placed.hpp"

#include <glm/matrix.hpp>

#include "ved/model/plain.hpp"

namespace ved {

bool mirrors(const Affine& placement) {
  // A flat map is left with a determinant of either sign by rounding, and does not mirror.
  const Mat3& linear = placement.linear;
  const double most = glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
  return glm::determinant(linear) < -1e-12 * most;
}

Mat3 normal_map(const Mat3& linear) {
  const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                       glm::cross(linear[0], linear[1]));
  return mirrors({linear}) ? -cofactors : cofactors;
}

Mesh placed(Mesh mesh, const Affine& placement) {
  for (Vec3& dot : mesh.dots.edit()) dot = placement(dot);
  if (!mirrors(placement)) return mesh;
  const auto corners = mesh.corners.edit().begin();
  for (const PolygonId id : mesh.polygon_ids())
    std::reverse(corners + mesh.starts[id] + 1, corners + mesh.starts[id + 1]);
  return mesh;
}

Mesh seen_mesh(const Object& object) {
  return object.placement ? placed(whole_mesh(object), *object.placement) : whole_mesh(object);
}

Vec3 seen_normal(const Object& object, Vec3 unit_normal, bool image) {
  if (image) unit_normal = object.mirror->reflect_direction(unit_normal);
  if (!object.placement) return unit_normal;
  return unit_or_zero(normal_map(object.placement->linear) * unit_normal);
}

Bounds seen_bounds(const Object& object, std::span<const Vec3> points, bool with_image) {
  with_image = with_image && object.mirror;
  Bounds box;
  if (!object.placement) {
    for (const Vec3& point : points) box.add(point);
    return with_image ? object.mirror->with_image(box) : box;
  }
  const Affine placement = *object.placement;
  for (const Vec3& point : points) box.add(placement(point));
  if (with_image) {
    for (const Vec3& point : points) box.add(placement(object.mirror->reflect(point)));
  }
  return box;
}

}  // namespace ved
