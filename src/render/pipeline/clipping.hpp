#pragma once

#include <array>
#include <optional>
#include <vector>

#include "render/pipeline/projector.hpp"

namespace ved::render {

// Each of these takes view space to the screen, and cuts off what is nearer than the near plane or
// outside the guard band.

std::optional<Vec3> project_point(const Projector& projector, const Vec3& point);
std::optional<std::array<Vec3, 2>> project_segment(const Projector& projector, Vec3 from, Vec3 to);

/// In place. `spare` is working memory.
void project_outline(const Projector& projector, std::vector<Vec3>& outline,
                     std::vector<Vec3>& spare);

}  // namespace ved::render
