#include "ops/solid/drawing/projection.hpp"

#include "ops/solid/remesh/remesher.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"

namespace ved::ops {

Projection::Projection(const Vec3& unit_look) : axes_(1) {
  axes_[0] = glm::normalize(
      glm::cross(unit_look, unit_vector(dominant_axis(unit_look) == Axis::y ? Axis::z : Axis::y)));
  axes_[1] = glm::cross(axes_[0], unit_look);
  axes_[2] = unit_look;
}

Polygons Projection::faces_within(const Mesh& mesh, const Bounds& box) const {
  constexpr double least_cosine = 1e-6;
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    Bounds own;
    for (const DotId dot : mesh.polygon(id)) own.add(to_view(mesh.dots[dot]));
    return overlap(own, box) && !mesh.styles[id].hidden() &&
           glm::dot(unit_normal({mesh, id}), axes_[2]) < -least_cosine;
  });
}

ProjectedFaces::ProjectedFaces(const Mesh& mesh, const Polygons& faces,
                               const Projection& projection, const Progress* progress)
    : tree(triangulate(mesh, faces, projection, progress), progress) {}

std::vector<Bounds> ProjectedFaces::triangulate(const Mesh& mesh, const Polygons& faces,
                                                const Projection& projection,
                                                const Progress* progress) {
  seen.reserve(mesh.dot_count());
  for (const Vec3& position : mesh.dots) seen.push_back(projection.to_view(position));
  std::vector<Bounds> boxes;
  Triangulator triangulator;
  for (const PolygonId id : watched(faces, progress)) {
    const auto corners = mesh.polygon(id);
    const Vec3 whole = area_vector({seen, corners});
    for (const auto& [a, b, c] : triangulator.split({mesh, id})) {
      triangles.push_back({corners[a], corners[b], corners[c]});
      polygons.push_back(id);
      Bounds& box = boxes.emplace_back(bounds_of({seen, triangles.back()}));
      // Rounding tilts a sliver any way, so it takes its polygon's normal.
      const Vec3 own = area_vector({seen, triangles.back()});
      normals.push_back(glm::length(own) > 1e-5 * glm::dot(box.size(), box.size()) ? own : whole);
      box.min.z = box.max.z = 0;
    }
  }
  return boxes;
}

Vec3 ProjectedFaces::shares_at(TriangleId id, const Vec2& place) const {
  const auto corner = [&](int i) { return Vec3(Vec2(seen[triangles[id][i]]), 0); };
  return barycentric({corner(0), corner(1), corner(2)}, {place, 0});
}

double ProjectedFaces::depth_at(TriangleId id, const Vec2& place) const {
  const Vec3& corner = seen[triangles[id][0]];
  const Vec3& normal = normals[id];
  if (normal.z == 0) return corner.z;
  return corner.z - glm::dot(Vec2(normal), place - Vec2(corner)) / normal.z;
}

std::vector<TriangleId> ProjectedFaces::covering(const Vec2& place) const {
  std::vector<TriangleId> found;
  tree.near({{place, 0}, {place, 0}}, [&](std::size_t id) {
    const Vec3 shares = shares_at(TriangleId(id), place);
    // A triangle without area gives all to its first corner.
    if (std::min({shares.x, shares.y, shares.z}) >= -1e-12 && shares != Vec3(1, 0, 0))
      found.emplace_back(id);
  });
  return found;
}

}  // namespace ved::ops
