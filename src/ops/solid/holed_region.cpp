#include "ops/solid/holed_region.hpp"

#include <algorithm>

#include "ops/geometry.hpp"
#include "ved/model/error.hpp"
#include "ved/model/triangulator.hpp"

// A slit from each hole to the outline makes one polygon of them all, whose ears can be clipped.
// Holes are slit from their rightmost dot toward the right, the rightmost hole first, so that no
// slit can cross a hole that is still to come.

namespace ved::ops {
namespace {

Vec3 rightward(const Vec3& normal) {
  return unit_or_zero(
      glm::cross(normal, unit_vector(dominant_axis(normal) == Axis::x ? Axis::y : Axis::x)));
}

/// The nearest corner of the outline, further right, that a point inside it can see.
std::size_t corner_in_sight(const Outline& outline, const Vec3& normal, const Vec3& point) {
  const Vec3 right = rightward(normal);
  std::vector<std::pair<double, std::size_t>> corners;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (glm::dot(outline[i] - point, right) > 0)
      corners.emplace_back(glm::distance(outline[i], point), i);
  }
  std::sort(corners.begin(), corners.end());
  for (const auto& [distance, corner] : corners) {
    bool clear = leads_inside(outline, normal, corner, point - outline[corner]);
    for (std::size_t i = 0; i < outline.size() && clear; ++i) {
      clear =
          !segments_cross(point, outline[corner], outline[i], outline[outline.next(i)], normal) &&
          !is_straight(point, outline[i], outline[corner]);
    }
    if (clear) return corner;
  }
  fail("the rims of a hole cross each other");
}

}  // namespace

bool encloses(const Outline& outline, const Vec3& normal, const Vec3& point) {
  const Vec3 right = rightward(normal);
  const Vec3 up = glm::cross(normal, right);
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 from = outline[i] - point;
    const Vec3 to = outline[outline.next(i)] - point;
    const double from_height = glm::dot(from, up);
    const double to_height = glm::dot(to, up);
    if ((from_height > 0) == (to_height > 0)) continue;
    inside ^= glm::dot(from + (to - from) * (from_height / (from_height - to_height)), right) > 0;
  }
  return inside;
}

std::vector<Dots> triangles_between(std::span<const Vec3> dots, Dots outer,
                                    std::vector<Dots> holes) {
  const Vec3 normal = unit_normal({dots, outer});
  const Vec3 right = rightward(normal);
  const auto is_further_right = [&](DotId a, DotId b) {
    return glm::dot(dots[a] - dots[b], right) > 0;
  };
  for (Dots& hole : holes) {
    std::rotate(hole.begin(), std::min_element(hole.begin(), hole.end(), is_further_right),
                hole.end());
  }
  std::stable_sort(holes.begin(), holes.end(), [&](const Dots& a, const Dots& b) {
    return glm::dot(dots[a[0]], right) > glm::dot(dots[b[0]], right);
  });
  for (Dots& hole : holes) {
    const std::size_t corner = corner_in_sight({dots, outer}, normal, dots[hole[0]]);
    hole.insert(hole.end(), {hole[0], outer[corner]});
    outer.insert(outer.begin() + corner + 1, hole.begin(), hole.end());
  }
  std::vector<Dots> triangles;
  Triangulator triangulator;
  for (const auto& [a, b, c] : triangulator.split({dots, outer}))
    triangles.push_back({outer[a], outer[b], outer[c]});
  return triangles;
}

}  // namespace ved::ops
