#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"
#include "ved/target/export_settings.hpp"

namespace ved {

/// The settings' scale. For "auto", it is the least power of two at which rounding does the mesh no
/// damage that a larger one would spare it. An engine undoes a power of two with a shift.
/// It is below 1 only to keep a budget for coordinates.
double chosen_scale(const Mesh& mesh, const ExportSettings& settings,
                    const Progress* progress = nullptr);

/// One scale for the mesh with its dots in each of these places.
double chosen_scale(const Mesh& mesh, std::span<const SharedArray<Vec3>> poses,
                    const ExportSettings& settings, const Progress* progress = nullptr);

}  // namespace ved
