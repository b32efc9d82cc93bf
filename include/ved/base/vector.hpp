#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace ved {

/// Space is right-handed: x right, y up, z toward the viewer.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

/// No number that a user types, and no coordinate, is farther from zero.
inline constexpr double max_coordinate = 1e12;

}  // namespace ved
