#include <numbers>

#include "ops/geometry.hpp"
#include "ops/shapes/relief/slopes.hpp"
#include "ops/solid/holed_region.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace flat {
namespace {

/// Simple polygons for the inside of an outer loop and its holes, which may touch themselves.
std::vector<Dots> lid_of(std::span<const Vec3> dots, const std::vector<Dots>& loops) {
  std::vector<Dots> rims;
  for (const Dots& loop : loops) {
    for (Dots& rim : simple_loops(loop)) rims.push_back(std::move(rim));
  }
  if (rims.size() < 2) return rims;
  const auto outer = std::ranges::max_element(rims, {}, [&](const Dots& rim) {
    return area_vector({dots, rim}).z;
  });
  Dots outline = std::move(*outer);
  rims.erase(outer);
  return polygons_between(dots, std::move(outline), std::move(rims));
}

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

[[noreturn]] void refuse_bevel(const Mosaic& mosaic, double bevel, Progress* progress) {
  double limit = bevel;
  for (const Tile& tile : mosaic.tiles) {
    if (slopes_of(mosaic.dots, tile, limit)) continue;
    double fits = 0;
    double too_much = limit;
    for (int i = 0; i < 60 && too_much - fits > 1e-5 * fits; ++i) {
      stop_if_canceled(progress);
      const double middle = (fits + too_much) / 2;
      (slopes_of(mosaic.dots, tile, middle) ? fits : too_much) = middle;
    }
    limit = too_much;
  }
  fail("the bevel must be less than {:.4g} here, where the narrowest part closes", limit);
}

/// Each tile becomes a solid of its own, so grooves run between colors.
Mesh beveled_relief(const Mosaic& mosaic, const Relief& how, Progress* progress) {
  MeshBuilder mesh;
  for (const Tile& tile : mosaic.tiles) {
    stop_if_canceled(progress);
    const std::optional<Slopes> slopes = slopes_of(mosaic.dots, tile, how.bevel);
    if (!slopes) refuse_bevel(mosaic, how.bevel, progress);
    Dots front;
    Dots back;
    for (const Vec3& dot : slopes->dots) {
      const double z = how.depth / 2 - (how.bevel - dot.z);
      front.push_back(mesh.add_dot(settled({dot.x, dot.y, z})));
      back.push_back(mesh.add_dot(settled({dot.x, dot.y, -z})));
    }
    std::vector<Dots> faces = lid_of(slopes->dots, slopes->crests);
    faces.insert(faces.end(), slopes->faces.begin(), slopes->faces.end());
    for (const Dots& face : faces) {
      for (const DotId dot : face) mesh.corners.push_back(front[dot]);
      mesh.close_polygon({tile.color});
      for (const DotId dot : reversed(face)) mesh.corners.push_back(back[dot]);
      mesh.close_polygon({tile.color});
    }
    for (const Dots& foot : slopes->feet) {
      DotId from = foot.back();
      for (const DotId to : foot) {
        mesh.add_polygon({back[from], back[to], front[to], front[from]}, {tile.color});
        from = to;
      }
    }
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

Mesh make_relief(const Drawing& drawing, const Relief& how, Progress* progress, Palette* palette) {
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
  return how.bevel > 0 ? flat::beveled_relief(mosaic, how, progress)
                       : flat::square_relief(mosaic, how.depth, progress);
}

}  // namespace ved::ops
