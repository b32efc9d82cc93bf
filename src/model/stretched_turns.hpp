#pragma once

#include <array>
#include <span>

#include "ved/model/scene.hpp"

namespace ved {

/// Whether `transform_rig` would give other poses than the rig's own, seen through the transform.
bool loses_stretch(const Rig& rig, const Affine& transform, std::span<const Clip> clips);

/// The inner and the outer group that give a transformed copy the poses of the `original` rig.
/// They take over its keys and its parent, and are to be numbered from `first`.
std::array<Object, 2> stretching_groups(Object& copy, const Rig& original, const Affine& transform,
                                        ObjectId first);

}  // namespace ved
