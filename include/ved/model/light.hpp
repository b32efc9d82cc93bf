#pragma once

#include "ved/geometry/math.hpp"

namespace ved {

struct Light {
  Vec3 direction{0, 0, 1};  ///< Toward the light, in the viewer's axes. Any length but zero.
  double ambient = 0.25;    ///< The darkest brightness, 0 to 1.
  double maximum = 1;       ///< Scales every brightness, 0 to 1.
  bool full_front = false;  ///< It is just so strong that a face toward the viewer is fully lit.

  /// Toward the light, and as long as the light is strong.
  Vec3 beam() const;

  /// From 0 to 1, for a unit normal in the viewer's axes.
  double brightness(const Vec3& normal) const;
  bool operator==(const Light&) const = default;
};

/// From the upper left, so that the three sides of a cube differ.
inline constexpr Light studio_light{
    .direction = {-0.2, 0.7, 1}, .ambient = 0.3, .full_front = true};

}  // namespace ved
