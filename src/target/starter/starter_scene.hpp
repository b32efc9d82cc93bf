#pragma once

#include "target/starter/starter_layout.hpp"

namespace ved {

/// All objects of a stored scene as one model.
ModelSource whole_model(const Scene& scene, const std::string& name, std::vector<ClipId> clips);

/// Whether it has instances or a camera.
bool is_laid_out(const Scene& scene);

/// Divides `whole` into models, of which an instance shares its source's. Placements are of the
/// document's origin, in its units.
StarterLayout scene_layout(const Scene& scene, const ModelSource& whole);

/// Where the first clip starts. Returns whether there is one.
bool take_scene_camera(const Scene& scene, std::span<const ClipId> clips, StarterLayout& layout);

}  // namespace ved
