#pragma once

#include "ved/engine/export_settings.hpp"
#include "ved/model/mesh.hpp"

namespace ved {

/// The settings' scale. For "auto", it is the least power of two at which rounding does the mesh no
/// damage that a larger one would spare it. An engine undoes a power of two with a shift.
double chosen_scale(const Mesh& mesh, const ExportSettings& settings);

}  // namespace ved
