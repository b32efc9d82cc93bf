#pragma once

#include <array>
#include <limits>
#include <string_view>

#include "ved/base/vector.hpp"

namespace ved {

enum class Axis { x, y, z };
inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

constexpr int index_of(Axis axis) { return static_cast<int>(axis); }
Vec3 unit_vector(Axis axis);

/// The axis that `direction` runs along most.
Axis dominant_axis(const Vec3& direction);

/// `vector` at length 1, or zero if it has no length.
Vec3 unit_or_zero(const Vec3& vector);

/// (cosine, sine), exact at multiples of 90 degrees, so that quarter turns keep whole numbers.
Vec2 cos_sin(double degrees);

/// Right-handed turns about x, then y, then z.
Mat3 rotation_xyz(const Vec3& degrees);
Mat3 rotation_about(const Vec3& unit_axis, double degrees);

/// Right-handed axes whose third is `unit_normal`. The first is level, so that on a wall or a roof
/// the second leads up. Seen from above or below, the first is x.
Mat3 axes_facing(const Vec3& unit_normal);

/// Where a flat view looks from.
enum class Side { front, back, left, right, top, bottom };
inline constexpr std::array<std::string_view, 6> side_names{"front", "back", "left",
                                                            "right", "top",  "bottom"};

struct Bounds {
  Vec3 min{std::numeric_limits<double>::infinity()};
  Vec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return min.x > max.x; }
  Vec3 center() const { return empty() ? Vec3(0) : (min + max) / 2.0; }
  Vec3 size() const { return empty() ? Vec3(0) : max - min; }
  void add(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
};

inline bool overlap(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// A linear map, and then a move.
struct Affine {
  Mat3 linear{1};
  Vec3 offset{0};

  Vec3 operator()(const Vec3& point) const { return linear * point + offset; }

  /// `first`, and then this.
  Affine operator*(const Affine& first) const {
    return {linear * first.linear, (*this)(first.offset)};
  }
  bool operator==(const Affine&) const = default;
};

bool mirrors(const Affine& placement);

/// What a linear map does to normals, but for their length. It serves a flat map too.
Mat3 normal_map(const Mat3& linear);

struct Plane {
  Vec3 point{0};
  Vec3 normal{0, 0, 1};  ///< Unit length.

  double distance_to(const Vec3& other) const { return glm::dot(other - point, normal); }
};

}  // namespace ved
