#pragma once

#include "ved/model/scene.hpp"

/// What keys do to objects at a moment in a clip.
namespace ved {

/// Throws an Error that lists the clips. A name in another letter case will do.
ClipId find_clip(const Scene& scene, std::string_view name);

Pose pose_of(const Scene& scene, ObjectId object, const Moment& moment);

/// What a pose does to an object, before its parent's does.
Affine own_placement(const Rig& rig, const Pose& pose);

/// For each object, where its own motion and its ancestors' carry it.
std::vector<Affine> placements_at(const Scene& scene, const Moment& moment);

/// The same for only some objects, at the cost of those and their ancestors.
std::vector<Affine> placements_of(const Scene& scene, std::span<const ObjectId> objects,
                                  const Moment& moment);

/// The dots with their shapes added.
SharedArray<Vec3> shaped_dots(const Mesh& mesh, const Blend& blend);

}  // namespace ved
