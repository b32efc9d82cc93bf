#pragma once

#include "ved/model/scene.hpp"

/// From a scene at rest to a moment in one of its clips.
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

/// For the window: objects keep their numbering and their mirrors, and take their shapes. Those
/// that move get a `placement`, and share their dots with the scene at rest. They have no keys.
Scene staged_scene(Scene scene, const Moment& moment);

/// That pose as a still, plain model: no clips, rigs, shapes or live mirrors.
Scene posed_scene(Scene scene, const Moment& moment);

}  // namespace ved
