#include "ved/ops/transform.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "ops/geometry.hpp"
#include "ved/base/error.hpp"

namespace ved::ops {
namespace {

template <class Place>
void place_dots(Mesh& mesh, const Dots& dots, const Place& place,
                const Progress* progress = nullptr) {
  if (dots.size() == mesh.dot_count()) {
    // With no copy first, which a cancel could not interrupt.
    std::vector<Vec3> all;
    all.reserve(dots.size());
    for (const Vec3& position : watched(mesh.dots.span(), progress))
      all.push_back(settled(place(position)));
    mesh.dots = std::move(all);
    return;
  }
  SharedArray<Vec3> placed = mesh.dots;
  const std::span<Vec3> positions = placed.edit_only(dots);
  for (const DotId dot : watched(dots, progress)) positions[dot] = settled(place(positions[dot]));
  mesh.dots = std::move(placed);
}

/// Narrowing the tip of a wing must not narrow its beat, so only pieces that go whole count.
void transform_offsets(Mesh& mesh, const Dots& dots, const Mat3& matrix) {
  if (mesh.layers.empty() || matrix == Mat3(1)) return;
  const Marks moved = marks_of(mesh.dot_count(), dots);
  for (const PolygonId id : mesh.polygon_ids()) {
    const auto outline = mesh.polygon(id);
    if (std::ranges::any_of(outline, [&](DotId dot) { return moved[dot] != moved[outline[0]]; }))
      return;
  }
  mesh.layers.map_vectors(dots, [&](const Vec3& offset) { return settled(matrix * offset); });
}

void flip_faces_of(Mesh& mesh, const Marks& dots) {
  flip(mesh, ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
         const auto outline = mesh.polygon(id);
         return mesh.is_face(id) &&
                std::all_of(outline.begin(), outline.end(), [&](DotId dot) { return dots[dot]; });
       }));
}

}  // namespace

Vec3 Transform::operator()(const Vec3& point) const {
  // In this form, a coordinate that the matrix leaves alone is not rounded.
  return matrix * point + (pivot - matrix * pivot + offset);
}

Mat3 scaling(const Vec3& factors) {
  return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}};
}

void transform(Mesh& mesh, const Dots& dots, const Transform& change, const Progress* progress) {
  const Vec3 shift = change(Vec3(0));
  place_dots(
      mesh, dots, [&](const Vec3& point) { return change.matrix * point + shift; }, progress);
  transform_offsets(mesh, dots, change.matrix);
  if (glm::determinant(change.matrix) < 0) flip_faces_of(mesh, marks_of(mesh.dot_count(), dots));
}

void transform_each(Mesh& mesh, const std::vector<Dots>& groups, const Mat3& matrix) {
  std::vector<Vec3> positions = mesh.dots.to_vector();
  Marks moved(mesh.dot_count());
  for (const Dots& group : groups) {
    Bounds box;
    for (const DotId dot : group) box.add(positions[dot]);
    const Transform change{matrix, box.center()};
    for (const DotId dot : group) {
      positions[dot] = settled(change(positions[dot]));
      moved[dot] = 1;
    }
  }
  mesh.dots = std::move(positions);
  if (!mesh.layers.empty()) transform_offsets(mesh, marked<DotId>(moved), matrix);
  if (glm::determinant(matrix) < 0) flip_faces_of(mesh, moved);
}

void gather(Mesh& mesh, const Dots& dots) {
  Bounds box;
  for (const DotId dot : dots) box.add(mesh.dots[dot]);
  place_dots(mesh, dots, [&](const Vec3&) { return box.center(); });
  LayerRecipe recipe;
  recipe.mix(dots[0], LayerRecipe::itself, std::span(dots));
  for (const DotId dot : dots) recipe.copy(dot, LayerRecipe::itself, dots[0]);
  mesh.layers.follow(recipe, {}, mesh.dot_count());
}

void flatten(Mesh& mesh, const Dots& dots, const Plane& plane) {
  const Vec3 foot = plane.normal * glm::dot(plane.point, plane.normal);
  place_dots(mesh, dots, [&](const Vec3& point) {
    return point - plane.normal * glm::dot(point, plane.normal) + foot;
  });
}

Plane fitted_plane(const Mesh& mesh, const Dots& dots) {
  const Vec3 mean = center(Outline(mesh.dots.span(), dots));
  Mat3 spread(0);
  for (const DotId dot : dots) {
    spread += glm::outerProduct(mesh.dots[dot] - mean, mesh.dots[dot] - mean);
  }
  // The normal is the direction of least spread, which is the adjugate's greatest. Squaring the
  // adjugate again and again leaves only that direction.
  const auto trace = [](const Mat3& matrix) { return matrix[0].x + matrix[1].y + matrix[2].z; };
  Mat3 power(glm::cross(spread[1], spread[2]), glm::cross(spread[2], spread[0]),
             glm::cross(spread[0], spread[1]));
  if (trace(power) <= 1e-14 * trace(spread) * trace(spread)) {
    fail("the dots lie on one line, so they give no plane");
  }
  for (int i = 0; i < 12; ++i) {
    power /= trace(power);
    power *= power;
  }
  const Axis strongest = dominant_axis({power[0].x, power[1].y, power[2].z});
  return {mean, glm::normalize(power[index_of(strongest)])};
}

void round_to_grid(Mesh& mesh, const Dots& dots, double step) {
  place_dots(mesh, dots, [&](const Vec3& point) { return glm::round(point / step) * step; });
}

void flip(Mesh& mesh, const Polygons& polygons) {
  if (polygons.empty()) return;
  const auto corners = mesh.corners.edit().begin();
  for (const PolygonId id : polygons) {
    std::reverse(corners + mesh.starts[id] + 1, corners + mesh.starts[id + 1]);
  }
}

}  // namespace ved::ops
