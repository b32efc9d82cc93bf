#include "ved/model/triangulator.hpp"

#include <algorithm>

namespace ved {
namespace {

double turn_of(const Vec2& a, const Vec2& b, const Vec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace

std::span<const CornerTriple> Triangulator::split(const Outline& outline) {
  triangles_.clear();
  const auto count = static_cast<std::uint32_t>(outline.size());
  if (count < 3) return triangles_;
  if (count == 3) return triangles_ = {{0, 1, 2}};

  const Vec3 normal = area_vector(outline);
  const Vec3 right =
      glm::cross(normal, unit_vector(dominant_axis(normal) == Axis::x ? Axis::y : Axis::x));
  const Vec3 up = glm::cross(normal, right);
  points_.resize(count);
  next_.resize(count);
  previous_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 offset = outline[i] - outline[0];
    points_[i] = {glm::dot(offset, right), glm::dot(offset, up)};
    next_[i] = outline.next(i);
    previous_[i] = outline.previous(i);
  }
  clip_ears();
  return triangles_;
}

double Triangulator::turn_at(std::uint32_t corner) const {
  return turn_of(points_[previous_[corner]], points_[corner], points_[next_[corner]]);
}

bool Triangulator::is_ear(std::uint32_t corner) const {
  if (turn_at(corner) <= 0) return false;
  const Vec2& a = points_[previous_[corner]];
  const Vec2& b = points_[corner];
  const Vec2& c = points_[next_[corner]];
  return std::none_of(blockers_.begin(), blockers_.end(), [&](std::uint32_t other) {
    const Vec2& point = points_[other];
    return next_[previous_[other]] == other && point != a && point != b && point != c &&
           turn_of(a, b, point) >= 0 && turn_of(b, c, point) >= 0 && turn_of(c, a, point) >= 0;
  });
}

void Triangulator::clip_ears() {
  auto left = static_cast<std::uint32_t>(points_.size());
  blockers_.clear();
  for (std::uint32_t i = 0; i < left; ++i) {
    if (turn_at(i) <= 0) blockers_.push_back(i);
  }
  std::uint32_t corner = 1;
  std::uint32_t misses = 0;
  while (left > 2) {
    // A crossed or flattened outline can run out of ears, and must still end.
    if (left == 3 || misses >= left || is_ear(corner)) {
      triangles_.push_back({previous_[corner], corner, next_[corner]});
      next_[previous_[corner]] = next_[corner];
      previous_[next_[corner]] = previous_[corner];
      --left;
      if (misses < left) misses = 0;
    } else {
      ++misses;
    }
    corner = next_[corner];
  }
}

}  // namespace ved
