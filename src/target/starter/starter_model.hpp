#pragma once

#include "ved/target/export.hpp"

namespace ved {

/// Fills `layout` with the scene, centered and scaled for a starter's camera, in the best draw
/// order and with as many poses of `settings.clip` as fit in `room` bytes. The layout may also
/// name, between @ signs, what only a starter knows.
Exported starter_model(const Scene& scene, const ExportSettings& settings, const Path& file,
                       Template layout, std::size_t room, Progress* progress);

}  // namespace ved
