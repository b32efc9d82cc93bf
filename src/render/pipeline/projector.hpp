#pragma once

#include <cmath>

#include "ved/render/camera.hpp"
#include "ved/render/pixel_box.hpp"

namespace ved::render {

/// The first pixel whose center is at or past a coordinate.
inline int first_pixel_from(float coordinate) {
  return static_cast<int>(std::ceil(coordinate - 0.5F));
}

/// A camera's projection, from view space to x and y in pixels and a *nearness*.
///
/// Nearness is 1/w, so it runs straight across the screen, but counted from the plane z = `zero_z`,
/// which is chosen so that a float spends its digits on the model. Near the camera's target, one
/// unit of it is as deep as a pixel is wide.
struct Projector {
  /// Polygons are clipped this many pixels outside the screen, where floats are still exact enough.
  static constexpr double guard_band = 4096;

  explicit Projector(const Camera& camera, double zero_plane = 0)
      : size(camera.size),
        center(size.width / 2.0, size.height / 2.0),
        focal(camera.focal),
        distance(camera.distance),
        near(camera.near_distance()),
        taper(camera.projection == Projection::perspective ? 1 : 0),
        zero_z(zero_plane),
        zero_scale(distance / w_at(zero_plane)) {}

  double w_at(double z) const { return distance - taper * z; }

  /// The vector kernel repeats these steps exactly, or neighbors would not meet.
  Vec3 project(const Vec3& view) const {
    const double scale = focal / w_at(view.z);
    return {center.x + view.x * scale, center.y - view.y * scale,
            (view.z - zero_z) * scale * zero_scale};
  }

  /// By how much nearness grows over a depth of one pixel's width.
  double pixel_depth(double nearness) const { return nearness * (taper / focal) + zero_scale; }

  Vec3 toward_eye(const Vec3& view) const {
    return {-taper * view.x, -taper * view.y, w_at(view.z)};
  }

  Size size;
  Vec2 center;
  double focal;
  double distance;
  double near;
  double taper;  ///< 1 in perspective, else 0.
  double zero_z;
  double zero_scale;
};

}  // namespace ved::render
