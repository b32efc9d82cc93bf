#include "ved/geometry/predicates.hpp"

#include <algorithm>
#include <vector>

#include "ved/base/sorted_unique.hpp"

namespace ved {
namespace {

constexpr double straight_sine = 1e-7;

/// The normal of the largest triangle on the first corner. Unlike Newell's, it does not vanish for
/// a bow tie.
Vec3 spanning_normal(const Outline& outline) {
  Vec3 best(0);
  for (std::size_t i = 2; i < outline.size(); ++i) {
    const Vec3 normal = glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    if (glm::dot(normal, normal) > glm::dot(best, best)) best = normal;
  }
  return unit_or_zero(best);
}

/// A unit vector at right angles to a unit normal.
Vec3 perpendicular_to(const Vec3& normal) {
  return unit_or_zero(
      glm::cross(normal, unit_vector(dominant_axis(normal) == Axis::x ? Axis::y : Axis::x)));
}

}  // namespace

bool encloses(const Outline& outline, const Vec3& normal, const Vec3& point) {
  const Vec3 right = perpendicular_to(normal);
  const Vec3 up = glm::cross(normal, right);
  return encloses_origin(outline, [&](const Vec3& corner) {
    return Vec2(glm::dot(corner - point, right), glm::dot(corner - point, up));
  });
}

bool segments_cross(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d,
                    const Vec3& normal) {
  const auto apart = [&](const Vec3& from, const Vec3& to, const Vec3& one, const Vec3& other) {
    // Most pairs lie plainly to one side, which takes no square roots to tell.
    const Vec3 left = glm::cross(normal, to - from);
    if (glm::dot(one - to, left) * glm::dot(other - to, left) > 0) return false;
    const double first = turn_sine(from, to, one, normal);
    const double second = turn_sine(from, to, other, normal);
    return std::min(first, second) < -straight_sine && std::max(first, second) > straight_sine;
  };
  return apart(a, b, c, d) && apart(c, d, a, b);
}

bool has_area(const Outline& outline) {
  double extent = 0;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    extent = std::max(extent, largest_of(outline[i] - outline[0]));
  }
  return largest_of(area_vector(outline)) > 1e-12 * extent * extent;
}

bool uses_a_dot_twice(std::span<const DotId> outline) {
  if (outline.size() > 16) {
    return sorted_unique(std::vector(outline.begin(), outline.end())).size() < outline.size();
  }
  for (auto corner = outline.begin(); corner != outline.end(); ++corner) {
    if (std::find(outline.begin(), corner, *corner) != corner) return true;
  }
  return false;
}

bool crosses_itself(const Outline& outline) {
  if (outline.size() < 4) return false;
  const Vec3 normal = has_area(outline) ? unit_normal(outline) : spanning_normal(outline);

  // Only sides that overlap along a sweep can cross. Sweeping along the direction in which they
  // are shortest keeps a comb from being quadratic.
  const Vec3 first = perpendicular_to(normal);
  const Vec3 second = glm::cross(normal, first);
  double excess = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 side = outline[outline.next(i)] - outline[i];
    excess += std::abs(glm::dot(side, first)) - std::abs(glm::dot(side, second));
  }
  const Vec3 sweep = excess < 0 ? first : second;

  struct Span {
    double low;
    double high;
    std::size_t corner;
  };
  std::vector<Span> spans;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const double from = glm::dot(outline[i], sweep);
    const double to = glm::dot(outline[outline.next(i)], sweep);
    spans.push_back({std::min(from, to), std::max(from, to), i});
  }
  std::sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) { return a.low < b.low; });
  for (auto one = spans.begin(); one != spans.end(); ++one) {
    for (auto other = one + 1; other != spans.end() && other->low < one->high; ++other) {
      if (segments_cross(outline[one->corner], outline[outline.next(one->corner)],
                         outline[other->corner], outline[outline.next(other->corner)], normal)) {
        return true;
      }
    }
  }
  return false;
}

bool leads_inside(const Outline& outline, const Vec3& normal, std::size_t corner,
                  const Vec3& direction) {
  const Vec3 way = unit_or_zero(direction);
  const Vec3 in = unit_or_zero(outline[corner] - outline[outline.previous(corner)]);
  const Vec3 out = unit_or_zero(outline[outline.next(corner)] - outline[corner]);
  const bool left_of_in = glm::dot(glm::cross(in, way), normal) > straight_sine;
  const bool left_of_out = glm::dot(glm::cross(out, way), normal) > straight_sine;
  const bool convex = glm::dot(glm::cross(in, out), normal) >= 0;
  return convex ? left_of_in && left_of_out : left_of_in || left_of_out;
}

bool is_diagonal(const Outline& outline, std::size_t from, std::size_t to) {
  const Vec3 normal = unit_normal(outline);
  const Vec3 way = outline[to] - outline[from];
  if (!leads_inside(outline, normal, from, way) || !leads_inside(outline, normal, to, -way)) {
    return false;
  }
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (is_straight(outline[from], outline[i], outline[to]) ||
        segments_cross(outline[from], outline[to], outline[i], outline[outline.next(i)], normal)) {
      return false;
    }
  }
  return true;
}

double turn_sine(const Vec3& before, const Vec3& at, const Vec3& after, const Vec3& normal) {
  return glm::dot(glm::cross(unit_or_zero(at - before), unit_or_zero(after - at)), normal);
}

bool is_straight(const Vec3& before, const Vec3& at, const Vec3& after) {
  const Vec3 in = unit_or_zero(at - before);
  const Vec3 out = unit_or_zero(after - at);
  return glm::dot(in, out) > 0 && glm::length(glm::cross(in, out)) <= straight_sine;
}

Vec3 barycentric(const std::array<Vec3, 3>& corners, const Vec3& point) {
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (normal == Vec3(0)) return {1, 0, 0};
  Vec3 shares(0);
  for (int i = 0; i < 3; ++i)
    shares[i] =
        glm::dot(glm::cross(corners[(i + 1) % 3] - point, corners[(i + 2) % 3] - point), normal);
  return shares / glm::dot(normal, normal);
}

Vec3 miter(const Vec3& first, const Vec3& second) {
  return (first + second) / std::max(1 + glm::dot(first, second), 1e-6);
}

}  // namespace ved
