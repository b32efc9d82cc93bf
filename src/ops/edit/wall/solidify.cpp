#include "ops/edit/wall/fitting.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/ops/building.hpp"
#include "ved/ops/modeling.hpp"

// A flipped copy of the faces is extruded, which makes the back and the rim. The back is fitted to
// the room that there is, and both are then joined to the dots that the copy came from.

namespace ved::ops {
namespace {

/// At a saddle or a spike, the step that is nearest to even can come out in front of a face. Then
/// this gives the shortest one that goes at least 1 along each normal, if there is such a step.
Vec3 step_behind(std::span<const Vec3> normals, const Vec3& even_step) {
  const auto worst_for = [&](const Vec3& step) {
    return std::ranges::min(normals, {}, [&](const Vec3& normal) { return glm::dot(normal, step); });
  };
  if (normals.empty() || glm::dot(worst_for(even_step), even_step) > 0.25) return even_step;
  // It points to where the normals' convex hull is nearest to the origin (Gilbert, 1966).
  Vec3 nearest = normals[0];
  for (int round = 0; round < 500; ++round) {
    const Vec3 toward = worst_for(nearest) - nearest;
    if (glm::dot(nearest, toward) > -1e-9) break;
    nearest += toward * std::min(1.0, -glm::dot(nearest, toward) / glm::dot(toward, toward));
  }
  const double gain = glm::dot(worst_for(nearest), unit_or_zero(nearest));
  constexpr double longest = 4;
  return gain > 0 ? unit_or_zero(nearest) * std::min(1 / gain, longest) : even_step;
}

/// An extruded copy of some faces, and what its parts are.
struct Wall {
  Wall(Mesh fronts, double thickness, Progress* progress) : flipped(std::move(fronts)) {
    flip(flipped, all_polygons(flipped));
    mesh = flipped;
    backs = extrude(mesh, all_polygons(mesh), {thickness}, progress);
    planned.resize(mesh.dot_count());

    MeshBuilder start;
    for (const PolygonId id : watched(flipped.polygon_ids(), progress)) {
      const auto back = mesh.polygon(backs[id]);
      for (std::size_t i = 0; i < back.size(); ++i) {
        if (!planned[back[i]].valid()) {
          origins.push_back(flipped.polygon(id)[i]);
          planned[back[i]] = start.add_dot(flipped.dots[origins.back()]);
          plan.steps.push_back((mesh.dots[back[i]] - start.dots.back()) / thickness);
        }
        start.corners.push_back(planned[back[i]]);
      }
      start.close_polygon({});
      plan.normals.push_back(unit_normal({flipped, id}));
    }
    plan.backs = start.finish();
    plan.faces_at = Buckets<PolygonId>(origins.size(), [&](const auto& put) {
      for (const PolygonId id : watched(flipped.polygon_ids(), progress)) {
        for (const DotId dot : plan.backs.polygon(id)) put(dot, id);
      }
    });

    std::vector<Vec3> normals;
    for (const DotId dot : watched(plan.backs.dot_ids(), progress)) {
      normals.clear();
      for (const PolygonId id : plan.faces_at[dot]) {
        if (has_area({flipped, id})) normals.push_back(plan.normals[id]);
      }
      plan.steps[dot] = step_behind(normals, plan.steps[dot]);
    }

    plan.on_rim.resize(origins.size());
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      // A rim's quad starts on the front, and ends on the back.
      const auto quad = mesh.polygon(id);
      if (planned[quad.front()].valid() || !planned[quad.back()].valid()) continue;
      plan.rim.push_back({planned[quad[3]], planned[quad[2]]});
      plan.on_rim[planned[quad[2]]] = plan.on_rim[planned[quad[3]]] = 1;
    }
  }

  Mesh flipped;
  Mesh mesh;
  Polygons backs;  ///< In `mesh`, by face of `flipped`.
  WallPlan plan;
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
  if (fronts.empty()) fail("there are no faces to solidify");

  Wall wall(extract(mesh, {}, fronts, progress), thickness, Phase(progress, 0.1, 0.4));
  const WallFitting fitting(wall.plan, thickness, progress);
  const WallBack& back = fitting.back();

  Rewrite rewrite(mesh, progress);
  const Dots sources = dots_of(mesh, fronts);
  Dots behind(wall.origins.size());
  Dots origins;
  for (const DotId dot : watched(wall.plan.backs.dot_ids(), progress, 0.6, 0.7)) {
    if (back.survivor(dot) != dot) {
      behind[dot] = behind[back.survivor(dot)];
      continue;
    }
    origins.clear();
    for (const DotId member : back.members(dot)) origins.push_back(sources[wall.origins[member]]);
    behind[dot] = rewrite.add_dot(back.places()[dot], DotOrigin(origins));
  }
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
