#include "ved/ops/mirror.hpp"

#include <algorithm>

#include "ops/geometry.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/splitting.hpp"

namespace ved::ops {
namespace {

bool lies_in_plane(const Mesh& mesh, PolygonId id, const Mirror& mirror) {
  const auto outline = mesh.polygon(id);
  return std::all_of(outline.begin(), outline.end(),
                     [&](DotId dot) { return mirror.holds(mesh.dots[dot]); });
}

/// How far the mesh goes to the positive side (x) and to the negative one (y).
Vec2 reach_from(const Mesh& mesh, const Mirror& mirror) {
  const Bounds box = bounds(mesh);
  const int axis = index_of(mirror.axis);
  return {box.max[axis] - mirror.at, mirror.at - box.min[axis]};
}

}  // namespace

Half larger_half(const Mesh& mesh, const Mirror& mirror) {
  const Vec2 reach = reach_from(mesh, mirror);
  return reach.y > reach.x + tolerance_of(mesh) ? Half::negative : Half::positive;
}

bool straddles(const Mesh& mesh, const Mirror& mirror) {
  const Vec2 reach = reach_from(mesh, mirror);
  return std::min(reach.x, reach.y) > tolerance_of(mesh);
}

void snap_to_mirror(Mesh& mesh, const Dots& dots, const Mirror& mirror, double distance) {
  std::vector<Vec3>& positions = mesh.dots.edit();
  for (const DotId dot : dots) {
    double& coordinate = positions[dot][index_of(mirror.axis)];
    if (std::abs(coordinate - mirror.at) <= distance) coordinate = mirror.at;
  }
}

Renumbering keep_half(Mesh& mesh, const Mirror& mirror, Half half, Progress* progress) {
  const Vec3 axis = unit_vector(mirror.axis);
  const double tolerance = tolerance_of(mesh);
  const Renumbering halved =
      erase_behind(mesh, {axis * mirror.at, half == Half::positive ? axis : -axis}, progress);
  snap_to_mirror(mesh, all_dots(mesh), mirror, tolerance);
  const Polygons walls = ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    return mesh.is_face(id) && lies_in_plane(mesh, id, mirror);
  });
  return walls.empty() ? halved
                       : halved.then(erase_polygons(mesh, walls, Orphans::erase, progress));
}

MirrorNumbers numbers_in_whole(const Mesh& half, const Mirror& mirror) {
  const BakedMesh whole({.mesh = half, .mirror = mirror});
  MirrorNumbers numbers{.own = {all_dots(half), Polygons(half.polygon_count())}};
  for (std::size_t i = 0; i < whole.first_image; ++i)
    numbers.own.polygons[whole.stored_polygons[i]] = PolygonId(i);
  // What lies in the plane is its own image.
  numbers.images = numbers.own;
  for (const DotId dot : whole.mesh.dot_ids()) numbers.images.dots[whole.stored_dots[dot]] = dot;
  for (const PolygonId id : whole.mesh.polygon_ids())
    numbers.images.polygons[whole.stored_polygons[id]] = id;
  return numbers;
}

}  // namespace ved::ops
