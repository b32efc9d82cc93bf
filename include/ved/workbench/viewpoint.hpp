#pragma once

#include <optional>
#include <string>

#include "ved/render/camera.hpp"

namespace ved {

/// Where one view looks from.
struct Viewpoint {
  Vec3 angles{0};  ///< For `orbit_rotation`.
  Vec3 target{0};
  double distance = 1024;
  Projection projection = Projection::perspective;
  std::optional<double> fov;  ///< Vertical, in degrees, while it looks through a camera.

  /// `spin` turns the model before the view does.
  Camera camera(Size size, const Mat3& spin = Mat3(1)) const;

  void look_from(Side side);
  void orbit(const Vec3& degrees);
  void pan(const Camera& camera, const Vec2& pixels);

  /// Comes closer by `factor`, keeping what is under the pixel in its place.
  void zoom(const Camera& camera, const Vec2& pixel, double factor);
  void set_distance(double wanted);
  void frame(const Bounds& box);
  bool operator==(const Viewpoint&) const = default;
};

/// The model's turning about x, y and z, by the clock rather than by the frame.
struct Spin {
  Vec3 angles{0};
  Vec3 direction{0};  ///< -1, 0 or 1 for each axis.
  double speed = 45;  ///< Degrees a second.

  bool running() const { return direction != Vec3(0) && speed != 0; }
  void advance(double seconds);
};

/// Yaw and pitch in whole degrees, as `--orbit` takes them, and the roll if there is one.
std::string orbit_text(const Camera& camera);

/// The side that the camera looks straight at, if any.
std::optional<Side> side_seen(const Camera& camera);

/// The scene's axes nearest to the screen's, as unit vectors.
struct ScreenAxes {
  Vec3 right;
  Vec3 up;
  Vec3 backward;
};

ScreenAxes nearest_axes(const Camera& camera);

/// Nothing if the plane is seen edge on, or lies behind the eye.
std::optional<Vec3> point_under(const Camera& camera, const Vec2& pixel, const Plane& plane);

}  // namespace ved
