#include "render/clipping.hpp"

namespace ved::render {
namespace {

constexpr int wall_count = 5;

/// Positive on the inner side of the near plane (wall 0) or of a side of the guard band.
double clearance(const Lens& lens, int wall, const Vec3& point) {
  const double w = lens.w_at(point.z);
  if (wall == 0) return w - lens.near;
  const int axis = (wall - 1) / 2;
  const double across = point[axis] * lens.focal;
  return (lens.center[axis] + Lens::guard_band) * w + (wall % 2 == 0 ? across : -across);
}

bool is_within_walls(const Lens& lens, const Vec3& point) {
  const double w = lens.w_at(point.z);
  return w >= lens.near &&
         std::abs(point.x * lens.focal) <= (lens.center.x + Lens::guard_band) * w &&
         std::abs(point.y * lens.focal) <= (lens.center.y + Lens::guard_band) * w;
}

/// Always from the inner end, so that both polygons along an edge get the same point.
Vec3 wall_crossing(const Lens& lens, int wall, const Vec3& inner, const Vec3& outer) {
  const double inside = clearance(lens, wall, inner);
  return inner + (outer - inner) * (inside / (inside - clearance(lens, wall, outer)));
}

/// Rounding can leave the cut end of a very long edge outside the walls.
Vec3 project_cut(const Lens& lens, Vec3 point) {
  if (lens.w_at(point.z) < lens.near / 2) point.z = lens.distance - lens.near;
  const Vec3 screen = lens.project(point);
  const Vec2 reach = lens.center + 2 * Lens::guard_band;
  return {glm::clamp(Vec2(screen), lens.center - reach, lens.center + reach), screen.z};
}

}  // namespace

std::optional<Vec3> project_point(const Lens& lens, const Vec3& point) {
  if (!is_within_walls(lens, point)) return std::nullopt;
  return lens.project(point);
}

std::optional<std::array<Vec3, 2>> project_segment(const Lens& lens, Vec3 from, Vec3 to) {
  for (int wall = 0; wall < wall_count; ++wall) {
    const bool from_inside = clearance(lens, wall, from) >= 0;
    const bool to_inside = clearance(lens, wall, to) >= 0;
    if (!from_inside && !to_inside) return std::nullopt;
    if (!from_inside) from = wall_crossing(lens, wall, to, from);
    if (!to_inside) to = wall_crossing(lens, wall, from, to);
  }
  return {{project_cut(lens, from), project_cut(lens, to)}};
}

void project_outline(const Lens& lens, std::vector<Vec3>& outline, std::vector<Vec3>& spare) {
  const bool whole = std::all_of(outline.begin(), outline.end(),
                                 [&](const Vec3& point) { return is_within_walls(lens, point); });
  // Sutherland and Hodgman's method: one wall after another.
  for (int wall = 0; wall < wall_count && !whole && !outline.empty(); ++wall) {
    spare.clear();
    Vec3 from = outline.back();
    for (const Vec3& to : outline) {
      const bool from_inside = clearance(lens, wall, from) >= 0;
      const bool to_inside = clearance(lens, wall, to) >= 0;
      if (from_inside && !to_inside) spare.push_back(wall_crossing(lens, wall, from, to));
      if (to_inside && !from_inside) spare.push_back(wall_crossing(lens, wall, to, from));
      if (to_inside) spare.push_back(to);
      from = to;
    }
    outline.swap(spare);
  }
  for (Vec3& point : outline) point = project_cut(lens, point);
}

}  // namespace ved::render
