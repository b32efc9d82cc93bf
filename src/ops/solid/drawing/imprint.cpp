#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/solid/drawing/engraving.hpp"
#include "ops/solid/holed_region.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/surface_drawing.hpp"

namespace ved::ops {
namespace {

Dots first_dots(std::size_t count) {
  return ids_where<DotId>(count, [](DotId) { return true; });
}

/// How far a picked point may be off.
double picking_slack(const Mesh& mesh) { return 1e3 * tolerance_of(mesh); }

/// Whether all of the points lie in the face's plane. A small outline would tilt its own too much.
bool lies_in_plane_of(const Outline& face, std::span<const Vec3> points, double slack) {
  const Plane plane{center(face), unit_normal(face)};
  return plane.normal != Vec3(0) && std::ranges::all_of(points, [&](const Vec3& point) {
           return std::abs(plane.distance_to(point)) <= slack;
         });
}

}  // namespace

Polygons imprint(Mesh& mesh, std::span<const Vec3> outline, Progress* progress) {
  const Dots order = first_dots(outline.size());
  if (!has_area({outline, order})) return {};
  const double slack = picking_slack(mesh);
  Bounds reach = bounds_of({outline, order});
  reach = {reach.min - slack, reach.max + slack};
  Polygons faces = ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    return !mesh.styles[id].hidden() && overlap(reach, bounds_of({mesh, id})) &&
           lies_in_plane_of({mesh, id}, outline, slack);
  });
  if (faces.empty()) return {};
  const Doubles doubles(mesh, progress);
  std::erase_if(faces, [&](PolygonId id) { return doubles.is_back(id); });

  Engraving engraving{Projection(-unit_normal({outline, order})), faces};
  std::vector<Vec3> points;
  std::vector<Vec3> flat;
  for (const Vec3& point : watched(outline, progress)) {
    points.push_back(drawn_to_edges(mesh, faces, point, slack).value_or(point));
    flat.push_back(engraving.projection.flat(points.back()));
  }
  for (std::size_t i = 0; i < points.size(); ++i)
    engraving.strokes.push_back({points[i], points[(i + 1) % points.size()]});
  engraving.paint = [&](const Vec2& place, Style own) {
    return encloses({flat, order}, {0, 0, 1}, {place, 0}) ? std::optional(own) : std::nullopt;
  };
  return engrave(mesh, engraving, progress).painted;
}

bool punch_hole(Mesh& mesh, std::span<const Vec3> outline, Progress* progress) {
  Mesh result = mesh;
  const Polygons inside = imprint(result, outline, progress);
  if (inside.empty()) return false;
  const double covered = area(extract(result, {}, inside));
  if (covered < (1 - 1e-4) * glm::length(area_vector({outline, first_dots(outline.size())})))
    return false;

  DisjointSets<DotId> pieces = linked_dots(result);
  Marks involved(result.dot_count());
  for (const PolygonId id : inside) involved[pieces.root(result.polygon(id)[0])] = 1;
  const Polygons around = ids_where<PolygonId>(result.polygon_count(), [&](PolygonId id) {
    return result.is_face(id) && involved[pieces.root(result.polygon(id)[0])];
  });
  const Polygons hole = Doubles(result, progress).with_twins(inside);
  const double slack = picking_slack(mesh);
  const auto is_flush = [&](PolygonId id) {
    return lies_in_plane_of({result, id}, outline, slack);
  };
  if (around.size() == hole.size() || !std::ranges::all_of(around, is_flush)) return false;
  erase_polygons(result, hole, Orphans::erase, progress);
  mesh = std::move(result);
  return true;
}

}  // namespace ved::ops
