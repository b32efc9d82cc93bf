#pragma once

#include "ved/base/error.hpp"
#include "ved/model/scene.hpp"

namespace ved {

/// What becomes of two clips that have one name, but differ in length or looping.
enum class UnlikeClips {
  stay_apart,     ///< The added one gets another name, so that every pose stays.
  play_together,  ///< The shorter one holds its last pose.
};

/// Appends the objects of `added` to `scene`, whose palette grows to hold their colors. Equal clips
/// become one. Returns notes on what had to change. Past a limit, throws an Error and changes
/// nothing.
Notes merge_into(Scene& scene, const Scene& added, UnlikeClips unlike = UnlikeClips::stay_apart);

}  // namespace ved
