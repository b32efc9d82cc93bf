#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {

Polygons triangulate(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  const Doubles doubles(mesh, progress);
  Polygons triangles = doubles.with_twins(faces_among(mesh, polygons));
  const Marks chosen = marks_of(mesh.polygon_count(), triangles);
  std::size_t more = 0;
  std::size_t corner_count = mesh.corners.size();
  for (const PolygonId id : triangles) {
    more += mesh.polygon(id).size() - 3;
    corner_count += 2 * (mesh.polygon(id).size() - 3);
  }
  if (more == 0) return triangles;
  const Counts counts{.polygons = mesh.polygon_count() + more, .corners = corner_count};
  require_within_limits(counts);

  // Each face's first triangle keeps its number, and the others go to the end. This is common on
  // very large meshes, so it fills the final arrays itself.
  MeshBuilder result;
  result.reserve(counts);
  result.corners.resize(corner_count);
  result.styles.assign(mesh.styles.begin(), mesh.styles.end());
  auto front = result.corners.begin();
  auto back = result.corners.end() - 3 * more;
  Triangulator triangulator;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0.2, 1)) {
    if (!chosen[id] || mesh.polygon(id).size() == 3) {
      front = std::copy(mesh.polygon(id).begin(), mesh.polygon(id).end(), front);
    } else {
      const bool is_back = doubles.is_back(id);
      const Outline outline(mesh, is_back ? doubles.twin(id) : id);
      auto* out = &front;
      for (auto [a, b, c] : triangulator.split(outline)) {
        if (is_back) std::swap(b, c);
        for (const std::uint32_t corner : {a, b, c}) *(*out)++ = outline.corners[corner];
        if (out == &back) result.styles.push_back(mesh.styles[id]);
        out = &back;
      }
    }
    result.starts.push_back(front - result.corners.begin());
  }
  triangles.reserve(triangles.size() + more);
  for (std::size_t id = mesh.polygon_count(); id < counts.polygons; ++id) {
    result.starts.push_back(result.starts.back() + 3);
    triangles.emplace_back(id);
  }
  mesh.starts = std::move(result.starts);
  mesh.corners = std::move(result.corners);
  mesh.styles = std::move(result.styles);
  return triangles;
}

}  // namespace ved::ops
