#pragma once

#include "target/export/stored_model.hpp"

namespace ved {

/// For each object, whether the settings export it. Throws an Error for a name that none has.
std::vector<bool> exported_objects(const Scene& scene, const ExportSettings& settings);

/// For each object, the dots of its whole mesh at each moment.
std::vector<Poses> poses_by_object(const Scene& scene, std::span<const Moment> moments);

/// The same for `merged_mesh` of the scene.
Poses merged_poses(std::span<const Poses> objects);

}  // namespace ved
