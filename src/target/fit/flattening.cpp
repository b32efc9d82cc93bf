#include "target/fit/flattening.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

#include "target/fit/reducing.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/ops/parts.hpp"

namespace ved::fit {
namespace {

constexpr double facing_ahead = 0.9999;

bool faces_toward(const Vec3& direction, const Outline& outline) {
  return glm::dot(unit_normal(outline), direction) >= facing_ahead;
}

ops::Polygons side_toward(const Vec3& direction, const Mesh& mesh) {
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    return faces_toward(direction, {mesh, id});
  });
}

/// The plane through the middle of a plate: one flat front, with walls or a bevel around it.
std::optional<Plane> middle_of_plate(const Mesh& mesh) {
  const auto size_of = [&](PolygonId id) { return glm::length(area_vector({mesh, id})); };
  const ops::Polygons faces = ops::faces_among(mesh, ops::all_polygons(mesh));
  if (faces.empty() || faces.size() < mesh.polygon_count() || !mesh.layers.empty()) return {};
  Outline largest(mesh, std::ranges::max(faces, {}, size_of));
  // Only the front keeps its cuts, so that must be the side with a picture, if one has.
  if (const ops::Polygons other_side = side_toward(-unit_normal(largest), mesh);
      other_side.size() > side_toward(unit_normal(largest), mesh).size())
    largest = {mesh, std::ranges::max(other_side, {}, size_of)};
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

/// Gives each of `backs` the style of the face of `old_backs` that it lies on.
void restyle(Mesh& mesh, const ops::Polygons& backs, const Mesh& old,
             const ops::Polygons& old_backs, Progress* progress) {
  constexpr double slack = 1e-6;
  std::vector<Bounds> boxes;
  boxes.reserve(old_backs.size());
  for (const PolygonId id : old_backs) boxes.push_back(bounds_of({old, id}));
  const BoxTree tree(boxes, progress);
  Triangulator triangulator;
  for (const PolygonId id : watched(backs, progress)) {
    const Outline outline(mesh, id);
    const auto [a, b, c] = triangulator.split(outline)[0];
    const Vec3 inside = (outline[a] + outline[b] + outline[c]) / 3.0;
    tree.near({inside - slack, inside + slack}, [&](std::uint32_t number) {
      if (encloses({old, old_backs[number]}, unit_normal(outline), inside))
        mesh.styles.edit()[id] = old.styles[old_backs[number]];
    });
  }
}

void press_onto(const Plane& plane, Mesh& mesh, Progress* progress) {
  const ops::Polygons old_backs = side_toward(-plane.normal, mesh);
  const ops::Polygons all_but_fronts =
      ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
        return !faces_toward(plane.normal, {mesh, id});
      });
  for (Vec3& dot : mesh.dots.edit()) dot -= plane.normal * plane.distance_to(dot);
  const Mesh pressed = mesh;
  ops::erase_polygons(mesh, all_but_fronts, ops::Orphans::erase, progress);
  const ops::Polygons backs = ops::make_two_sided(mesh, ops::all_polygons(mesh), progress);
  restyle(mesh, backs, pressed, old_backs, progress);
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
