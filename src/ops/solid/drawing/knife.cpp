#include "ops/geometry.hpp"
#include "ops/solid/drawing/engraving.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/surface_drawing.hpp"

namespace ved::ops {
namespace {

/// Those that are shown, and that a point lies on or within `reach` of.
Polygons faces_under(const Mesh& mesh, const Vec3& point, double reach) {
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    const Outline outline(mesh, id);
    const Bounds box = bounds_of(outline);
    if (mesh.styles[id].hidden() || !overlap(box, {point - reach, point + reach}) ||
        !has_area(outline))
      return false;
    const Plane plane{outline[0], unit_normal(outline)};
    return std::abs(plane.distance_to(point)) <= reach + warp(outline) * glm::length(box.size()) &&
           (encloses(outline, plane.normal, point) || drawn_to_edges(mesh, {id}, point, reach));
  });
}

/// Against the face that holds both ends, or else against the faces at each.
Vec3 natural_look(const Mesh& mesh, const Stroke& stroke) {
  const double reach = 1e5 * tolerance_of(mesh);
  const std::array ends{faces_under(mesh, stroke[0], reach), faces_under(mesh, stroke[1], reach)};
  if (ends[0].empty() || ends[1].empty())
    fail("a point lies on no face; give a direction with look=");
  for (const PolygonId id : ends[0]) {
    if (std::ranges::binary_search(ends[1], id)) return -unit_normal({mesh, id});
  }
  Vec3 outward(0);
  for (const Polygons& faces : ends) {
    Vec3 sum(0);
    for (const PolygonId id : faces) sum += unit_normal({mesh, id});
    outward += unit_or_zero(sum);
  }
  if (glm::length(outward) < 1e-6)
    fail("two points lie on opposite sides of the object; add a point between them");
  return -glm::normalize(outward);
}

Engraving cut_along(const Mesh& mesh, std::span<const Vec3> points, const Vec3& look,
                    Progress* progress) {
  const double slack = 1e3 * tolerance_of(mesh);
  Engraving engraving{Projection(look)};
  Bounds reach;
  for (const Vec3& point : points) reach.add(engraving.projection.to_view(point));
  const Vec3 margin(slack, slack, std::numeric_limits<double>::infinity());
  engraving.faces =
      engraving.projection.faces_within(mesh, {reach.min - margin, reach.max + margin});
  const auto end = [&](std::size_t i) {
    stop_if_canceled(progress);
    return drawn_to_edges(mesh, engraving.faces, points[i], slack).value_or(points[i]);
  };
  for (std::size_t i = 1; i < points.size(); ++i) engraving.strokes.push_back({end(i - 1), end(i)});
  return engraving;
}

/// The edges of the mesh that lie along the strokes.
Edges edges_along(const Mesh& mesh, const std::vector<Stroke>& strokes, Progress* progress) {
  const double slack = 1e3 * tolerance_of(mesh);
  std::vector<Bounds> boxes;
  boxes.reserve(strokes.size());
  for (const auto& [from, to] : strokes)
    boxes.push_back({glm::min(from, to) - slack, glm::max(from, to) + slack});
  const BoxTree tree(boxes);
  Edges edges = EdgeTable(mesh, progress).edges();
  std::erase_if(edges, [&](Edge edge) {
    const Vec3 middle = (mesh.dots[edge.a] + mesh.dots[edge.b]) / 2.0;
    bool is_along = false;
    tree.near({middle, middle}, [&](std::size_t i) {
      const auto is_in_line = [&](DotId dot) {
        const Vec3 way = unit_or_zero(strokes[i][1] - strokes[i][0]);
        return glm::length(glm::cross(mesh.dots[dot] - strokes[i][0], way)) <= slack;
      };
      is_along = is_along || (is_in_line(edge.a) && is_in_line(edge.b));
    });
    return !is_along;
  });
  return edges;
}

}  // namespace

Edges knife(Mesh& mesh, std::span<const Vec3> points, const std::optional<Vec3>& look,
            Progress* progress) {
  if (points.size() < 2) fail("a cut needs two points or more");
  std::vector<Vec3> looks;
  for (std::size_t i = 1; i < points.size(); ++i) {
    stop_if_canceled(progress);
    looks.push_back(look ? *look : natural_look(mesh, {points[i - 1], points[i]}));
  }

  // Strokes that are seen the same way go together, so that no face is split where one just pauses.
  Mesh result = mesh;
  std::vector<Stroke> made;
  for (std::size_t first = 0, last = 0; first < looks.size(); first = last) {
    while (last < looks.size() && glm::distance(looks[last], looks[first]) < 1e-9) ++last;
    const Engraving cut =
        cut_along(result, points.subspan(first, last - first + 1), looks[first], progress);
    for (const Edge edge :
         engrave(result, cut,
                 Phase(progress, 1.0 * first / looks.size(), 1.0 * last / looks.size()))
             .seams)
      made.push_back({result.dots[edge.a], result.dots[edge.b]});
  }
  if (made.empty()) fail("there is no visible face to cut between the points");
  mesh = std::move(result);
  return edges_along(mesh, made, progress);
}

}  // namespace ved::ops
