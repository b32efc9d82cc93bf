#include "render/finish/shadow_casters.hpp"

#include <algorithm>

#include "ved/geometry/triangulator.hpp"

namespace ved::render {
namespace {

/// Exactly the opposite for the neighbor across the edge, so that no light passes between them.
double side_of_edge(const Vec3& from, const Vec3& to, const Vec3& point) {
  return (from.x - point.x) * (to.y - point.y) - (from.y - point.y) * (to.x - point.x);
}

bool lies_over(const std::array<Vec3, 3>& triangle, const Vec3& point) {
  const auto& [a, b, c] = triangle;
  const double at_a = side_of_edge(b, c, point);
  const double at_b = side_of_edge(c, a, point);
  const double at_c = side_of_edge(a, b, point);
  if ((at_a < 0 || at_b < 0 || at_c < 0) && (at_a > 0 || at_b > 0 || at_c > 0)) return false;
  const double whole = at_a + at_b + at_c;
  return whole != 0 && (at_a * a.z + at_b * b.z + at_c * c.z) / whole > point.z;
}

}  // namespace

ShadowCasters::ShadowCasters(const Scene& scene, const Vec3& toward_light, const Vec3& origin)
    : axes_(axes_facing(toward_light)), origin_(origin) {
  Triangulator triangulator;
  for (const Object& object : scene.objects) {
    if (object.hidden) continue;
    for (const PolygonId id : object.mesh.polygon_ids()) {
      if (!object.mesh.is_face(id) || object.mesh.styles[id].hidden()) continue;
      const Outline outline(object.mesh, id);
      // A face that runs along the light casts nothing, and its depth would be all rounding.
      for (const auto& [a, b, c] : triangulator.split(outline)) {
        const Triangle triangle{seen(outline[a]), seen(outline[b]), seen(outline[c])};
        const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        if (std::abs(normal.z) > 1e-12 * glm::length(normal)) triangles_.push_back(triangle);
      }
    }
  }
  if (!triangles_.empty()) arrange(root());
}

void ShadowCasters::arrange(const Branch& branch) {
  Bounds box;
  for (std::size_t i = branch.first; i < branch.end; ++i) {
    for (const Vec3& corner : triangles_[i]) box.add(corner);
  }
  boxes_.resize(std::max(boxes_.size(), branch.box + 1));
  boxes_[branch.box] = box;
  if (branch.is_leaf()) return;
  const int axis = box.size().x > box.size().y ? 0 : 1;
  const auto middle_of = [axis](const Triangle& at) {
    return at[0][axis] + at[1][axis] + at[2][axis];
  };
  const auto start = triangles_.begin();
  std::ranges::nth_element(start + branch.first, start + branch.lower().end, start + branch.end, {},
                           middle_of);
  arrange(branch.upper());
  arrange(branch.lower());
}

bool ShadowCasters::covers(const Branch& branch, const Vec3& point) const {
  const Bounds& box = boxes_[branch.box];
  if (point.x < box.min.x || point.x > box.max.x || point.y < box.min.y || point.y > box.max.y ||
      point.z >= box.max.z)
    return false;
  if (!branch.is_leaf()) return covers(branch.lower(), point) || covers(branch.upper(), point);
  for (std::size_t i = branch.first; i < branch.end; ++i) {
    if (lies_over(triangles_[i], point)) return true;
  }
  return false;
}

}  // namespace ved::render
