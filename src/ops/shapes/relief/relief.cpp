#include <numbers>

#include "ops/geometry.hpp"
#include "ops/shapes/relief/slopes.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace flat {
namespace {

Mesh without_loose_dots(const Mesh& mesh) { return extract(mesh, {}, all_polygons(mesh)); }

/// Tiles that meet become one solid, with no wall between them.
Mesh square_relief(const Mosaic& mosaic, double depth, Progress* progress) {
  MeshBuilder sheet;
  for (const Vec3& dot : mosaic.dots) sheet.add_dot({dot.x, dot.y, 0 - depth / 2});
  for (const Tile& tile : mosaic.tiles) {
    stop_if_canceled(progress);
    for (const Dots& polygon : lid_of(mosaic.dots, tile.loops))
      sheet.add_polygon(polygon, {tile.color});
  }
  Mesh mesh = without_loose_dots(sheet.finish());
  if (depth > 0) extrude(mesh, all_polygons(mesh), {depth, Vec3(0, 0, 1)}, progress);
  return mesh;
}

/// Each tile becomes a solid of its own, so grooves run between colors.
Mesh beveled_relief(const Mosaic& mosaic, const Relief& how, Progress* progress,
                    Narrowing* narrowing) {
  MeshBuilder mesh;
  for (const Tile& tile : mosaic.tiles) {
    stop_if_canceled(progress);
    const Slopes slopes = slopes_of(mosaic.dots, tile, how.bevel, Phase(progress), narrowing);
    Dots front;
    Dots back;
    for (const Vec3& dot : slopes.dots) {
      const double z = how.depth / 2 - (how.bevel - dot.z);
      front.push_back(mesh.add_dot(settled({dot.x, dot.y, z})));
      back.push_back(mesh.add_dot(settled({dot.x, dot.y, -z})));
    }
    for (const Dots& face : slopes.faces) {
      for (const DotId dot : face) mesh.corners.push_back(front[dot]);
      mesh.close_polygon({tile.color});
      for (const DotId dot : reversed(face)) mesh.corners.push_back(back[dot]);
      mesh.close_polygon({tile.color});
    }
    for (const auto [from, to] : slopes.foot)
      mesh.add_polygon({back[from], back[to], front[to], front[from]}, {tile.color});
  }
  return without_loose_dots(mesh.finish());
}

void center_and_scale(Mosaic& mosaic, std::optional<double> nominal_height, double height) {
  Bounds box;
  for (const Tile& tile : mosaic.tiles) {
    for (const DotId dot : tile.loops[0]) box.add(mosaic.dots[dot]);
  }
  for (Vec3& dot : mosaic.dots)
    dot = settled((dot - box.center()) / nominal_height.value_or(box.size().y) * height);
}

}  // namespace
}  // namespace flat

Mesh make_relief(const Drawing& drawing, const Relief& how, Progress* progress, Palette* palette,
                 Narrowing* narrowing) {
  if (how.bevel > 0 && 2 * how.bevel >= how.depth)
    fail("the bevel must be less than half of the depth, which is {:g}", how.depth);
  const Vec3 size = flat::visible_bounds(drawing.figures).size();
  if (std::min(size.x, size.y) <= std::max(1e-6 * std::max(size.x, size.y), 1e-12))
    fail("nothing is filled");

  const double height = drawing.nominal_height.value_or(size.y);
  const double quarter_side = std::numbers::pi / 8 / how.detail;
  const double tolerance = height * quarter_side * quarter_side;
  flat::Mosaic mosaic = flat::mosaic_of(flat::paint(drawing.figures, tolerance, progress, palette),
                                        std::min(1e-4 * height, tolerance / 4));
  if (mosaic.tiles.empty()) fail("nothing is filled");
  flat::center_and_scale(mosaic, drawing.nominal_height, how.height);
  return how.bevel > 0 ? flat::beveled_relief(mosaic, how, progress, narrowing)
                       : flat::square_relief(mosaic, how.depth, progress);
}

}  // namespace ved::ops
