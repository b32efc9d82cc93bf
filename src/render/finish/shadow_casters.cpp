#include "render/finish/shadow_casters.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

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

/// A triangle's shadow is bounded by its own plane, and by one through each of its edges.
ShadowCasters::Cover cover_by(const std::array<Vec3, 3>& triangle,
                              const ShadowCasters::Patch& patch) {
  using Cover = ShadowCasters::Cover;
  const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  const double winding = std::copysign(1.0, normal.z);
  Cover cover = Cover::all;
  for (int side = 0; side < 4; ++side) {
    const Vec3& from = triangle[side % 3];
    const Vec3 edge = triangle[(side + 1) % 3] - from;
    const Vec3 inward = (side < 3 ? Vec3(-edge.y, edge.x, 0) : -normal) * winding;
    const double doubt =
        patch.margin * (std::abs(inward.x) + std::abs(inward.y) + std::abs(inward.z));
    std::array<double, 4> depths{};
    for (int i = 0; i < 4; ++i) depths[i] = glm::dot(patch.corners[i] - from, inward);
    const auto [least, most] = std::ranges::minmax(depths);
    if (most < -doubt) return Cover::none;
    if (!(least > doubt)) cover = Cover::some;
  }
  return cover;
}

std::vector<Bounds> boxes_around(std::span<const std::array<Vec3, 3>> triangles) {
  std::vector<Bounds> boxes(triangles.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (const Vec3& corner : triangles[i]) boxes[i].add(corner);
  }
  return boxes;
}

}  // namespace

ShadowCasters::ShadowCasters(const Scene& scene, const Vec3& toward_light, const Vec3& origin)
    : axes_(axes_facing(toward_light)),
      origin_(origin),
      triangles_(seen_triangles(scene)),
      tree_(boxes_around(triangles_)) {}

std::vector<ShadowCasters::Triangle> ShadowCasters::seen_triangles(const Scene& scene) const {
  std::vector<Triangle> triangles;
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
        if (std::abs(normal.z) > 1e-12 * glm::length(normal)) triangles.push_back(triangle);
      }
    }
  }
  return triangles;
}

bool ShadowCasters::shade(const Vec3& point) const {
  const Vec3 start = seen(point);
  const Bounds ray{start, {start.x, start.y, std::numeric_limits<double>::infinity()}};
  return tree_.any_near(ray, [&](std::size_t i) { return lies_over(triangles_[i], start); });
}

bool ShadowCasters::shade(const Vec3& point, const Suspects& suspects) const {
  if (!suspects.is_listed) return shade(point);
  const Vec3 start = seen(point);
  return std::any_of(suspects.numbers.begin(), suspects.numbers.begin() + suspects.count,
                     [&](std::uint32_t i) { return lies_over(triangles_[i], start); });
}

ShadowCasters::Cover ShadowCasters::cover(Patch patch, Suspects& suspects) const {
  Bounds beam;
  for (Vec3& corner : patch.corners) beam.add(corner = seen(corner));
  constexpr double rounding = 1e-9;
  patch.margin += rounding * (glm::length(beam.min) + glm::length(beam.max));
  beam = {beam.min - patch.margin, beam.max + patch.margin};
  beam.max.z = std::numeric_limits<double>::infinity();

  const Suspects earlier = suspects;
  suspects.count = 0;
  suspects.is_listed = true;
  bool is_covered = false;
  const auto settles = [&](std::uint32_t number) {
    const Cover own = cover_by(triangles_[number], patch);
    if (own != Cover::some) return is_covered = own == Cover::all;
    suspects.is_listed = suspects.count < suspects.numbers.size();
    if (suspects.is_listed) suspects.numbers[suspects.count++] = number;
    return !suspects.is_listed;
  };
  if (earlier.is_listed) {
    for (std::size_t i = 0; i < earlier.count && !is_covered; ++i) settles(earlier.numbers[i]);
  } else {
    tree_.any_near(beam, settles);
  }
  return is_covered ? Cover::all : suspects.count > 0 ? Cover::some : Cover::none;
}

}  // namespace ved::render
