#pragma once

#include "io/formats/gltf/gltf_layout.hpp"
#include "io/formats/gltf/json_value.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// glTF has no cuts. If a clip cuts between cameras, one more camera jumps from each to the next.
Scene with_camera_for_cuts(Scene scene);

/// What the node of an object needs if that is a camera, which it adds to `cameras`.
std::string node_camera_json(const Object& object, JsonList& cameras);

Lens lens_of_gltf_camera(const JsonValue& camera);

}  // namespace ved::io
