#pragma once

#include <algorithm>
#include <array>
#include <numbers>

#include "ved/ops/elements.hpp"

namespace ved::ops {

using DotTriple = std::array<DotId, 3>;

/// A square grid of parallel lines through a box, from one of several directions. A golden-angle
/// spiral spreads those evenly over half a sphere.
class SightLines {
 public:
  static constexpr int across = 256;
  static constexpr std::size_t count = std::size_t{across} * across;

  /// The box must have a size.
  SightLines(const Bounds& box, int view, int views)
      : middle_(box.center()), scale_((across - 2) / glm::length(box.size())) {
    const double height = (view + 0.5) / views;
    const Vec2 around = cos_sin(view * 360 / (std::numbers::phi * std::numbers::phi) + 20);
    const Vec3 toward(around * std::sqrt(1 - height * height), height);
    const Vec3 right(-around.y, around.x, 0);
    axes_ = glm::transpose(Mat3(right, glm::cross(toward, right), toward));
  }

  /// Column, row and depth, all in steps of the grid.
  std::vector<Vec3> places_of(std::span<const Vec3> points) const {
    std::vector<Vec3> places;
    places.reserve(points.size());
    for (const Vec3& point : points) {
      places.push_back(
          glm::clamp(axes_ * (point - middle_) * scale_ + across / 2.0, 0.0, across - 1.0));
    }
    return places;
  }

  /// A step in the grid, as one in space.
  Vec3 in_space(const Vec2& step) const { return Vec3(step, 0) * axes_ / scale_; }

  /// Calls `visit(line, depth)` for each line through a triangle.
  template <class Visit>
  static void through(std::span<const Vec3> places, const DotTriple& triangle, const Visit& visit) {
    std::array corners{places[triangle[0]], places[triangle[1]], places[triangle[2]]};
    const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    const int last_row = static_cast<int>(high);
    if (static_cast<int>(low) == last_row) return;
    std::sort(corners.begin(), corners.end(),
              [](const Vec3& a, const Vec3& b) { return a.y < b.y; });
    const auto& [top, middle, bottom] = corners;
    for (int row = static_cast<int>(low) + 1; row <= last_row; ++row) {
      const auto on_row = [&](const Vec3& from, const Vec3& to) {
        return from + (to - from) * ((row - from.y) / (to.y - from.y));
      };
      Vec3 left = on_row(top, bottom);
      Vec3 right = row <= middle.y ? on_row(top, middle) : on_row(middle, bottom);
      if (left.x > right.x) std::swap(left, right);
      for (int column = static_cast<int>(left.x) + 1; column <= right.x; ++column) {
        visit(row * across + column,
              left.z + (right.z - left.z) * (column - left.x) / (right.x - left.x));
      }
    }
  }

 private:
  Vec3 middle_;
  double scale_;
  Mat3 axes_{1};
};

}  // namespace ved::ops
