#include "ops/edit/wall/plan.hpp"

#include "ved/geometry/predicates.hpp"

namespace ved::ops {
namespace {

/// At a saddle or a spike, the step that is nearest to even can come out in front of a face. Then
/// this gives the shortest one that goes at least 1 along each normal, if there is such a step.
Vec3 step_behind(std::span<const Vec3> normals, const Vec3& even_step) {
  const auto worst_for = [&](const Vec3& step) {
    return std::ranges::min(normals, {},
                            [&](const Vec3& normal) { return glm::dot(normal, step); });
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

}  // namespace

WallPlan::WallPlan(Mesh faces, double sense, std::vector<Vec3> even_steps, Rim open_sides,
                   const Progress* progress)
    : backs(std::move(faces)),
      steps(std::move(even_steps)),
      rim(std::move(open_sides)),
      on_rim(backs.dot_count()) {
  for (const PolygonId id : watched(backs.polygon_ids(), progress))
    normals.push_back(has_area({backs, id}) ? unit_normal({backs, id}) * sense : Vec3(0));
  faces_at = Buckets<PolygonId>(backs.dot_count(), [&](const auto& put) {
    for (const PolygonId id : watched(backs.polygon_ids(), progress)) {
      for (const DotId dot : backs.polygon(id)) put(dot, id);
    }
  });
  std::vector<Vec3> around;
  for (const DotId dot : watched(backs.dot_ids(), progress)) {
    around.clear();
    for (const PolygonId id : faces_at[dot]) {
      if (normals[id] != Vec3(0)) around.push_back(normals[id]);
    }
    steps[dot] = step_behind(around, steps[dot]);
  }
  for (const auto& [from, to] : rim) on_rim[from] = on_rim[to] = 1;
}

}  // namespace ved::ops
