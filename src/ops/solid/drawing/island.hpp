#pragma once

#include <optional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// A shortcut for a convex outline that lies inside a flat, one-sided face of many corners, and
/// clear of its sides. It splits the face around the outline, and returns the polygon within. In
/// any other case it returns nothing, and changes nothing.
std::optional<PolygonId> imprint_island(Mesh& mesh, PolygonId face, std::span<const Vec3> outline,
                                        double slack);

}  // namespace ved::ops
