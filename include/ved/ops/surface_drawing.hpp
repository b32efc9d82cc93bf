#pragma once

#include <optional>

#include "ved/ops/elements.hpp"

/// Tools that draw on a surface and leave its shape as it is. A new dot on an edge goes into every
/// face along that edge, and both sides of a two-sided face are divided alike.
namespace ved::ops {

/// Splits the shown faces that a closed, flat outline lies on, and returns their parts inside it.
/// If it lies on none, it returns nothing and changes nothing.
Polygons imprint(Mesh& mesh, std::span<const Vec3> outline, Progress* progress = nullptr);

/// If the outline lies wholly on a flat piece that is joined to nothing else, cuts it out as a
/// hole. Otherwise it returns false, and changes nothing.
bool punch_hole(Mesh& mesh, std::span<const Vec3> outline, Progress* progress = nullptr);

/// Presses a flat mesh backward along its normal into the first faces that turn toward it. Returns
/// the polygons that took its colors.
Polygons inlay(Mesh& mesh, const Mesh& decal, Progress* progress = nullptr);

/// Cuts the faces that are seen between each point and the next. Without a direction to `look`
/// along, it looks straight at the faces that the points lie on. Returns the edges along the cut.
Edges knife(Mesh& mesh, std::span<const Vec3> points, const std::optional<Vec3>& look,
            Progress* progress = nullptr);

}  // namespace ved::ops
