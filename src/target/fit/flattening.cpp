#include "target/fit/flattening.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

#include "target/fit/reducing.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/ops/parts.hpp"

namespace ved::fit {
namespace {

constexpr double facing_ahead = 0.9999;

/// The plane through the middle of a plate: one flat front, with walls or a bevel around it.
std::optional<Plane> middle_of_plate(const Mesh& mesh) {
  const auto size_of = [&](PolygonId id) { return glm::length(area_vector({mesh, id})); };
  const ops::Polygons faces = ops::faces_among(mesh, ops::all_polygons(mesh));
  if (faces.empty() || faces.size() < mesh.polygon_count() || !mesh.layers.empty()) return {};
  const Outline largest(mesh, std::ranges::max(faces, {}, size_of));
  const Plane front{largest[0], unit_normal(largest)};
  if (front.normal == Vec3(0)) return {};
  const Mat3 to_own_axes = glm::transpose(axes_facing(front.normal));
  Bounds box;
  for (const Vec3& dot : mesh.dots) box.add(to_own_axes * (dot - front.point));
  const double depth = box.size().z;
  double flat = 0;
  double beveled = 0;
  for (const PolygonId id : faces) {
    const Outline outline(mesh, id);
    const double facing = glm::dot(unit_normal(outline), front.normal);
    if (facing > facing_ahead && std::abs(front.distance_to(outline[0])) > depth / 100) return {};
    (facing > facing_ahead ? flat : beveled) += std::max(facing, 0.0) * size_of(id);
  }
  if (depth == 0 || 2 * depth > std::min(box.size().x, box.size().y) || beveled > flat) return {};
  return Plane{front.point + front.normal * box.center().z, front.normal};
}

void press_onto(const Plane& plane, Mesh& mesh, Progress* progress) {
  ops::erase_polygons(
      mesh,
      ids_where<PolygonId>(mesh.polygon_count(),
                           [&](PolygonId id) {
                             return glm::dot(unit_normal({mesh, id}), plane.normal) < facing_ahead;
                           }),
      ops::Orphans::erase, progress);
  for (Vec3& dot : mesh.dots.edit()) dot -= plane.normal * plane.distance_to(dot);
  ops::make_two_sided(mesh, ops::all_polygons(mesh), progress);
}

}  // namespace

std::optional<Draft> with_plates_flattened(Draft draft) {
  const std::size_t notes = draft.done.size();
  for (const ObjectId id : draft.exported()) {
    const Object object = std::as_const(draft.scene).objects[id];
    const std::optional<Plane> middle = middle_of_plate(object.mesh);
    if (!middle ||
        (object.mirror && std::abs(middle->normal[index_of(object.mirror->axis)]) > 1e-6))
      continue;
    press_onto(*middle, draft.scene.objects[id].mesh, draft.progress);
    draft.done.push_back(fmt::format("made '{}' flat, to keep its outline", object.name));
  }
  if (draft.done.size() == notes) return std::nullopt;
  return with_faces_merged(std::move(draft));
}

}  // namespace ved::fit
