#include "render/pipeline/clipping.hpp"

namespace ved::render {
namespace {

constexpr int wall_count = 5;

/// Positive on the inner side of the near plane (wall 0) or of a side of the guard band.
double clearance(const Projector& projector, int wall, const Vec3& point) {
  const double w = projector.w_at(point.z);
  if (wall == 0) return w - projector.near;
  const int axis = (wall - 1) / 2;
  const double across = point[axis] * projector.focal;
  return (projector.center[axis] + Projector::guard_band) * w + (wall % 2 == 0 ? across : -across);
}

bool is_within_walls(const Projector& projector, const Vec3& point) {
  const double w = projector.w_at(point.z);
  return w >= projector.near &&
         std::abs(point.x * projector.focal) <= (projector.center.x + Projector::guard_band) * w &&
         std::abs(point.y * projector.focal) <= (projector.center.y + Projector::guard_band) * w;
}

/// Always from the inner end, so that both polygons along an edge get the same point.
Vec3 wall_crossing(const Projector& projector, int wall, const Vec3& inner, const Vec3& outer) {
  const double inside = clearance(projector, wall, inner);
  return inner + (outer - inner) * (inside / (inside - clearance(projector, wall, outer)));
}

/// Rounding can leave the cut end of a very long edge outside the walls.
Vec3 project_cut(const Projector& projector, Vec3 point) {
  if (projector.w_at(point.z) < projector.near / 2) point.z = projector.distance - projector.near;
  const Vec3 screen = projector.project(point);
  const Vec2 reach = projector.center + 2 * Projector::guard_band;
  return {glm::clamp(Vec2(screen), projector.center - reach, projector.center + reach), screen.z};
}

}  // namespace

std::optional<Vec3> project_point(const Projector& projector, const Vec3& point) {
  if (!is_within_walls(projector, point)) return std::nullopt;
  return projector.project(point);
}

std::optional<std::array<Vec3, 2>> project_segment(const Projector& projector, Vec3 from, Vec3 to) {
  for (int wall = 0; wall < wall_count; ++wall) {
    const bool from_inside = clearance(projector, wall, from) >= 0;
    const bool to_inside = clearance(projector, wall, to) >= 0;
    if (!from_inside && !to_inside) return std::nullopt;
    if (!from_inside) from = wall_crossing(projector, wall, to, from);
    if (!to_inside) to = wall_crossing(projector, wall, from, to);
  }
  return {{project_cut(projector, from), project_cut(projector, to)}};
}

void project_outline(const Projector& projector, std::vector<Vec3>& outline,
                     std::vector<Vec3>& spare) {
  const bool whole = std::all_of(outline.begin(), outline.end(), [&](const Vec3& point) {
    return is_within_walls(projector, point);
  });
  // Sutherland and Hodgman's method: one wall after another.
  for (int wall = 0; wall < wall_count && !whole && !outline.empty(); ++wall) {
    spare.clear();
    Vec3 from = outline.back();
    for (const Vec3& to : outline) {
      const bool from_inside = clearance(projector, wall, from) >= 0;
      const bool to_inside = clearance(projector, wall, to) >= 0;
      if (from_inside && !to_inside) spare.push_back(wall_crossing(projector, wall, from, to));
      if (to_inside && !from_inside) spare.push_back(wall_crossing(projector, wall, to, from));
      if (to_inside) spare.push_back(to);
      from = to;
    }
    outline.swap(spare);
  }
  for (Vec3& point : outline) point = project_cut(projector, point);
}

}  // namespace ved::render
