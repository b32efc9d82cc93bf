#pragma once

#include "ved/model/scene.hpp"

namespace ved {

/// Throws an Error that names the cause, unless the clips have lengths and names of their own, the
/// parents exist and form no cycle, all keys are finite, in order and within their clips, tracks
/// name only clips and shapes that exist, and the counts and every pose are within the limits.
void validate_animation(const Scene& scene);

/// The same after an edit of a valid scene. It reads only the meshes whose poses may differ.
void validate_animation(const Scene& scene, const Scene& before);

}  // namespace ved
