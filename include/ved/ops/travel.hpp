#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

namespace ved::ops {

/// Takes out of a clip the way that the whole shown model goes over the ground, from the clip's
/// start to its end. Sway and jumps stay, and so does a clip in which some part stays behind.
void take_out_travel(Scene& scene, ClipId clip, const Progress* progress = nullptr);

}  // namespace ved::ops
