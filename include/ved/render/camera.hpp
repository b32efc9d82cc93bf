#pragma once

#include <optional>

#include "ved/base/image.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

enum class Projection { perspective, orthographic };

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Unit length.
};

/// The scene turns about `target`, and the eye looks at it from z = `distance`:
///   screen = size / 2 + (x, -y) * focal / (distance - z)
/// An orthographic camera leaves z out of that, and clips nothing by depth.
struct Camera {
  Size size{640, 480};
  Mat3 rotation{1};
  Vec3 target{0};
  double distance = 1024;
  double focal = 512;  ///< In pixels.
  Projection projection = Projection::perspective;

  Vec3 to_view(const Vec3& point) const { return rotation * (point - target); }

  /// The screen's axes in the scene.
  Vec3 right() const { return Vec3(1, 0, 0) * rotation; }
  Vec3 up() const { return Vec3(0, 1, 0) * rotation; }
  Vec3 backward() const { return Vec3(0, 0, 1) * rotation; }

  /// In perspective, what is nearer to the eye than this is clipped.
  double near_distance() const { return distance / 1024; }

  /// In pixels from the top left corner; a pixel's center is at +0.5. Nothing if clipped.
  std::optional<Vec2> project(const Vec3& point) const;
  double pixels_per_unit(const Vec3& point) const;
  Ray ray_through(const Vec2& pixel) const;

  /// A vector from `point` toward the viewer. A face shows if its normal leans the same way.
  Vec3 toward_eye(const Vec3& point) const;

  bool operator==(const Camera&) const = default;
};

/// The turn that brings a side of the model to face the viewer.
Vec3 view_angles(Side side);
Mat3 view_rotation(Side side);

/// From pitch, yaw and roll in degrees. Yaw comes first, so that up stays up.
Mat3 orbit_rotation(const Vec3& angles);

/// The way back, with the least roll and yaw that will do.
Vec3 orbit_angles(const Mat3& rotation);

/// A little from above and from the right, to show three sides.
inline constexpr Vec3 showcase_angles{22, -32, 0};

/// The angles that `rotation_xyz` turns into this rotation.
Vec3 xyz_degrees(const Mat3& rotation);

/// VED's camera: at the origin from 1024 away, with a focal length of 256 at 240 rows.
Camera classic_camera(Size size, const Mat3& rotation = Mat3(1));

}  // namespace ved
