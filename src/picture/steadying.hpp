#pragma once

#include "ved/model/scene.hpp"
#include "ved/render/camera.hpp"

namespace ved {

/// In pixels. In a larger frame, a pixel more or less does not change a face's expression.
inline constexpr int largest_steadied_sprite = 256;

/// The pose, moved by up to half a pixel, so that its face is a whole number of pixels from where
/// it is in the `first` pose. Both are poses of the `baked` scene.
Scene steadied_pose(Scene pose, const Scene& first, const Scene& baked, const Camera& camera);

}  // namespace ved
