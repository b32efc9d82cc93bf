#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ved/model/scene.hpp"

/// What a moment of a clip shows besides its poses: the camera, the colors and the light. These
/// functions all take a stored scene.
namespace ved {

/// Where a camera is at one moment, and what it sees.
struct CameraView {
  ObjectId object;
  Vec3 eye{0};
  Mat3 axes{1};         ///< Its right, its up and its backward direction in the scene.
  double fov = 0;       ///< Degrees from the bottom of the picture to the top.
  double distance = 1;  ///< To what it looks at.

  Vec3 target() const { return eye - axes[2] * distance; }

  /// In pixels, for a picture that is `rows` high.
  double focal_length(double rows) const;
  bool operator==(const CameraView&) const = default;
};

struct Staging {
  std::optional<CameraView> camera;  ///< Nothing if the scene has none.
  Palette palette;
  Light light;
  std::optional<Rgb> background;
};

/// The camera is `through`, or else the `live_camera`. The colors include the fade.
Staging staging_at(const Scene& scene, const Moment& moment, ObjectId through = {});

/// The palette, the light and the background alone, as their keys have them before the fade.
Staging unfaded_staging_at(const Scene& scene, const Moment& moment);

/// The step of evaluation that gives `evaluated` the colors and the light of that moment, and hides
/// the objects that keys hide, with their descendants.
void apply_staging(const Scene& stored, const Moment& moment, Scene& evaluated);

std::vector<ObjectId> cameras_in(const Scene& scene);

/// Throws an Error that lists the cameras. A name in another letter case will do.
ObjectId find_camera(const Scene& scene, std::string_view name);

struct Cut {
  double time = 0;
  ObjectId camera;
};

/// In the order of their times, which differ.
std::vector<Cut> cuts_in(const Scene& scene, ClipId clip);

/// Whether the clip cuts to a camera, or moves, turns or zooms one.
bool is_filmed(const Scene& scene, ClipId clip);

/// The camera of the latest cut. Before any cut, it is the first that the clip moves, or else the
/// first of all. It is not valid if the scene has none.
ObjectId live_camera(const Scene& scene, const Moment& moment);

CameraView camera_view(const Scene& scene, ObjectId camera, const Moment& moment);

/// The right, up and backward directions of a camera's rig, before keys and aiming turn it.
Mat3 lens_axes(const Rig& rig);

/// The turn key that gives a camera's rig those directions, within its parent.
Vec3 turn_toward(const Rig& rig, const Mat3& axes, const Vec3& near);

/// The zoom key that gives a lens that angle of view.
double zoom_for(const Lens& lens, double fov);

}  // namespace ved
