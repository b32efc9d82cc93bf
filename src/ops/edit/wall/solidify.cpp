#include "ops/edit/extrude.hpp"
#include "ops/edit/wall/fitting.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ops/topology.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/building.hpp"
#include "ved/ops/modeling.hpp"

// A flipped copy of the faces is extruded, which makes the back and the rim. The back is fitted to
// the room that there is, and both are then joined to the dots that the copy came from.

namespace ved::ops {
namespace {

/// A face without area can take part only if each of its corners has a neighbor that has one.
void drop_faces_without_direction(const Mesh& mesh, Polygons& faces, Progress* progress) {
  const auto lacks_area = [&](PolygonId id) { return !has_area({mesh, id}); };
  if (std::ranges::none_of(faces, checking(lacks_area, progress)) ||
      std::ranges::all_of(faces, checking(lacks_area, progress)))
    return;
  for (std::size_t count = 0; count != faces.size();) {
    count = faces.size();
    const Topology topology(mesh, faces, Grouping::together, progress);
    Marks dropped(mesh.polygon_count());
    topology.for_each_fan([&](const Fan& fan) {
      Vec3 sum(0);
      for (const Corner corner : fan.corners) sum += topology.normal(corner);
      for (const Corner corner : fan.corners) {
        if (sum == Vec3(0) && lacks_area(topology.face(corner))) dropped[topology.face(corner)] = 1;
      }
    });
    std::erase_if(faces, [&](PolygonId id) { return dropped[id]; });
  }
}

/// An extruded copy of some faces, and what its parts are.
struct Wall {
  Wall(Mesh fronts, double thickness, Progress* progress) : flipped(std::move(fronts)) {
    flip(flipped, all_polygons(flipped));
    mesh = flipped;
    backs = extrude_unchecked(mesh, thickness, progress);
    planned.resize(mesh.dot_count());

    MeshBuilder start;
    std::vector<Vec3> steps;
    for (const PolygonId id : watched(flipped.polygon_ids(), progress)) {
      const auto back = mesh.polygon(backs[id]);
      for (std::size_t i = 0; i < back.size(); ++i) {
        if (!planned[back[i]].valid()) {
          origins.push_back(flipped.polygon(id)[i]);
          planned[back[i]] = start.add_dot(flipped.dots[origins.back()]);
          steps.push_back((mesh.dots[back[i]] - start.dots.back()) / thickness);
        }
        start.corners.push_back(planned[back[i]]);
      }
      start.close_polygon({});
    }
    WallPlan::Rim rim;
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      // A rim's quad starts on the front, and ends on the back.
      const auto quad = mesh.polygon(id);
      if (planned[quad.front()].valid() || !planned[quad.back()].valid()) continue;
      rim.emplace_back(planned[quad[3]], planned[quad[2]]);
    }
    plan.emplace(start.finish(), 1, std::move(steps), std::move(rim), progress);
  }

  Mesh flipped;
  Mesh mesh;
  Polygons backs;  ///< In `mesh`, by face of `flipped`.
  std::optional<WallPlan> plan;
  Dots planned;  ///< By dot of `mesh`: its number in the plan, if it is on the back.
  Dots origins;  ///< By dot of the plan: its number in `flipped`.
};

}  // namespace

Polygons solidify(Mesh& mesh, const Polygons& faces, double thickness, Progress* progress,
                  Narrowing* narrowing) {
  const Doubles doubles(mesh, progress);
  Polygons fronts = faces_among(mesh, faces);
  const Marks chosen = marks_of(mesh.polygon_count(), fronts);
  std::erase_if(fronts,
                [&](PolygonId id) { return doubles.is_back(id) && chosen[doubles.twin(id)]; });
  drop_faces_without_direction(mesh, fronts, progress);
  if (fronts.empty()) fail("there are no faces to solidify");

  Wall wall(extract(mesh, {}, fronts, progress), thickness, Phase(progress, 0.1, 0.4));
  const WallFitting fitting(*wall.plan, thickness, Piercing::avoided, progress);

  Rewrite rewrite(mesh, progress);
  const Dots sources = dots_of(mesh, fronts);
  for (DotId& origin : wall.origins) origin = sources[origin];
  const Dots behind = fitting.back().add_dots(rewrite, wall.origins);
  for (const PolygonId id : watched(wall.flipped.polygon_ids(), progress)) {
    // The other side of a two-sided face becomes the back of the wall.
    if (const PolygonId twin = doubles.twin(fronts[id]); twin.valid()) {
      wall.mesh.styles.edit()[wall.backs[id]] = mesh.styles[twin];
      rewrite.erase(twin);
    }
  }

  Polygons made = fronts;
  const auto is_behind = [&](DotId dot) { return wall.planned[dot].valid(); };
  for (const PolygonId id : watched(wall.mesh.polygon_ids(), progress, 0.7, 0.9)) {
    Dots outline(wall.mesh.polygon(id).begin(), wall.mesh.polygon(id).end());
    if (std::ranges::none_of(outline, is_behind)) continue;
    for (DotId& dot : outline) dot = is_behind(dot) ? behind[wall.planned[dot]] : sources[dot];
    drop_doubled_corners(outline);
    if (outline.size() >= 3) made.push_back(rewrite.add(outline, wall.mesh.styles[id]));
  }
  if (narrowing != nullptr) narrowing->add(fitting.narrowing());
  return rewrite.apply()(made, progress);
}

}  // namespace ved::ops
