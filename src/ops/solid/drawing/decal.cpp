#include "ops/solid/drawing/engraving.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/surface_drawing.hpp"

namespace ved::ops {

Polygons inlay(Mesh& mesh, const Mesh& decal, Progress* progress) {
  const Doubles doubles(decal, progress);
  Polygons shapes = faces_among(decal, all_polygons(decal));
  std::erase_if(shapes, [&](PolygonId id) { return doubles.is_back(id); });
  Vec3 facing(0);
  for (const PolygonId id : shapes) facing += area_vector({decal, id});
  if (unit_or_zero(facing) == Vec3(0)) fail("it is not flat, or has no faces");
  const Projection projection(-unit_or_zero(facing));
  const ProjectedFaces picture(decal, shapes, projection, progress);
  Bounds reach;
  for (const DotId dot : dots_of(decal, shapes)) reach.add(picture.seen[dot]);
  const double slack = fold_tolerance * glm::length(reach.size());
  if (reach.size().z > slack) fail("it is not flat");
  reach.min.z -= slack;
  reach.max.z = std::numeric_limits<double>::infinity();

  Engraving engraving{projection, projection.faces_within(mesh, reach)};
  const EdgeTable table(decal, progress);
  for (const Edge edge : table.edges())
    engraving.strokes.push_back({decal.dots[edge.a], decal.dots[edge.b]});
  engraving.paint = [&](const Vec2& place, Style own) -> std::optional<Style> {
    const std::vector<TriangleId> layers = picture.covering(place);
    if (layers.empty()) return {};
    return Style{decal.styles[picture.polygons[std::ranges::max(layers)]].color, own.visibility,
                 own.importance};
  };
  Polygons painted = engrave(mesh, engraving, progress).painted;
  if (painted.empty()) fail("no face behind it points toward it");
  return painted;
}

}  // namespace ved::ops
