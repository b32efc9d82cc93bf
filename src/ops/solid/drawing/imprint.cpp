#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/neighborhood.hpp"
#include "ops/solid/drawing/engraving.hpp"
#include "ops/solid/drawing/island.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/geometry/predicates.hpp"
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

/// How the flat box around an outline lies to a face.
enum class Meeting { apart, inside, at_a_side };

Meeting meeting_of(const Outline& face, const Projection& projection, const Bounds& box) {
  const Vec2 middle(box.center());
  const Vec2 half = Vec2(box.size()) / 2.0;
  bool is_inside = false;
  Vec2 to = Vec2(projection.to_view(face[face.size() - 1])) - middle;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vec2 from = std::exchange(to, Vec2(projection.to_view(face[i])) - middle);
    const Vec2 low = glm::min(from, to);
    const Vec2 high = glm::max(from, to);
    if (low.y > half.y || high.y < -half.y) continue;
    const double turn = from.x * to.y - from.y * to.x;
    if (low.x <= half.x && high.x >= -half.x &&
        std::abs(turn) <= half.x * (high.y - low.y) + half.y * (high.x - low.x))
      return Meeting::at_a_side;
    is_inside ^= crosses_x_ray(from, to);
  }
  return is_inside ? Meeting::inside : Meeting::apart;
}

Polygons engrave_outline(Mesh& mesh, Polygons faces, std::span<const Vec3> outline, double slack,
                         Progress* progress) {
  const Dots order = first_dots(outline.size());
  const Doubles doubles(mesh, progress);
  std::erase_if(faces,
                [&](PolygonId id) { return mesh.styles[id].hidden() || doubles.is_back(id); });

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

/// Whether every face that is linked to these has the outline in its plane.
bool is_in_flat_piece(const Mesh& mesh, const Polygons& faces, std::span<const Vec3> outline,
                      double slack) {
  const Plane plane{center({mesh, faces[0]}), unit_normal({mesh, faces[0]})};
  if (std::ranges::all_of(
          mesh.dots, [&](const Vec3& dot) { return std::abs(plane.distance_to(dot)) <= slack; }))
    return true;
  DisjointSets<DotId> pieces = linked_dots(mesh);
  Marks involved(mesh.dot_count());
  for (const PolygonId id : faces) involved[pieces.root(mesh.polygon(id)[0])] = 1;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.is_face(id) && involved[pieces.root(mesh.polygon(id)[0])] &&
        !lies_in_plane_of({mesh, id}, outline, slack))
      return false;
  }
  return true;
}

}  // namespace

Polygons imprint(Mesh& mesh, std::span<const Vec3> outline, Progress* progress) {
  const Dots order = first_dots(outline.size());
  if (!has_area({outline, order})) return {};
  const double slack = picking_slack(mesh);
  const Bounds reach = bounds_of({outline, order});
  const Projection projection(-unit_normal({outline, order}));
  Bounds seen;
  for (const Vec3& point : outline) seen.add(projection.flat(point));
  seen = {seen.min - 2 * slack, seen.max + 2 * slack};

  Polygons faces;
  Meeting meeting = Meeting::apart;
  for (const PolygonId id : faces_near(mesh, {reach.min - slack, reach.max + slack})) {
    const Meeting own = meeting_of({mesh, id}, projection, seen);
    if (own == Meeting::apart || !lies_in_plane_of({mesh, id}, outline, slack)) continue;
    faces.push_back(id);
    meeting = own;
  }
  if (std::ranges::all_of(faces, [&](PolygonId id) { return mesh.styles[id].hidden(); })) return {};
  if (faces.size() == 1 && meeting == Meeting::inside) {
    if (const auto island = imprint_island(mesh, faces[0], outline, slack)) return {*island};
  }
  return split_locally(mesh, faces, [&](Mesh& part, const Polygons& own) {
    return engrave_outline(part, own, outline, slack, progress);
  });
}

bool punch_hole(Mesh& mesh, std::span<const Vec3> outline, Progress* progress) {
  Mesh result = mesh;
  const Polygons inside = imprint(result, outline, progress);
  if (inside.empty()) return false;
  const double covered = area(extract(result, {}, inside));
  if (covered < (1 - 1e-4) * glm::length(area_vector({outline, first_dots(outline.size())})))
    return false;

  if (!is_in_flat_piece(result, inside, outline, picking_slack(mesh))) return false;
  const Polygons around = faces_among(result, polygons_at(result, dots_of(result, inside)));
  Polygons own;
  for (const PolygonId id : inside)
    own.emplace_back(std::ranges::lower_bound(around, id) - around.begin());
  Polygons hole = Doubles(extract(result, {}, around), progress).with_twins(own);
  if (hole.size() == around.size()) return false;
  for (PolygonId& id : hole) id = around[id];
  erase_polygons(result, hole, Orphans::erase, progress);
  mesh = std::move(result);
  return true;
}

}  // namespace ved::ops
