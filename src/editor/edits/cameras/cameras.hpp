#pragma once

#include "ved/editor/command.hpp"

namespace ved::edits {

/// The camera that `object=` names, or else the selected one, or else the live one.
ObjectId chosen_camera(const Edit& edit);

/// The object that a parameter names, or else a selected one that is not the camera. It may not be
/// valid.
ObjectId other_object(const Edit& edit, std::string_view parameter, ObjectId camera);

/// Turns a camera at rest to these right, up and backward directions.
void set_lens_axes(Rig& rig, const Mat3& axes);

/// Keys a camera's place and directions in the scene, on a smooth curve. An aimed one is only
/// moved.
void key_camera(Scene& scene, ObjectId camera, const Moment& moment, const Vec3& eye,
                const Mat3& axes);

/// `object=N`, which `chosen_camera` reads.
Parameter camera_parameter();
std::string needs_camera(const Workspace& work);
std::string needs_camera_and_clip(const Workspace& work);

}  // namespace ved::edits
