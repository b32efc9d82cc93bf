#pragma once

#include <span>

#include "io/animation/stored_pose.hpp"
#include "ved/model/skin.hpp"

// What a mesh takes from its binding.

namespace ved::io {

/// Moves the dots from the default pose into the stored one, and adds a shape for each morph
/// target.
void apply_stored_pose(Mesh& mesh, const Binding& binding, const NodeAnimation& animation,
                       const StoredPose& pose);

/// `joints` has the object for each of the binding's joints. A mesh gets no skin if all of its
/// weight is its own object's.
void add_weights(Mesh& mesh, const Binding& binding, std::span<const ObjectId> joints);

/// How far a dot strays because it kept only four joints: the most in some poses of each clip.
double error_of_four_joints(const Scene& scene, ObjectId object, const Binding& binding,
                            std::span<const ObjectId> joints);

}  // namespace ved::io
