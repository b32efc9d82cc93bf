#pragma once

#include <span>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

namespace ved::edits {

/// Readies a scene for the loss of some objects, so that all others keep their poses. A child of
/// one goes to its nearest ancestor that stays, and gets keys for the motion that it inherited.
///
/// Keys cannot hold a shear, as of a turned child in a stretched parent. Such a parent gets an
/// empty stand-in at the end of the objects. Returns the objects that did, in that order.
std::vector<ObjectId> hand_down_motion(Scene& scene, std::span<const ObjectId> leaving,
                                       const Progress* progress);

}  // namespace ved::edits
