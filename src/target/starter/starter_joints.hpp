#pragma once

#include <span>
#include <vector>

#include "ved/model/mesh.hpp"

namespace ved {

/// A limb that reaches into a body is neither before it nor after it. So this draws back the dots
/// that a larger part buries, along their edges, to its surface. The parts have convex faces, and
/// are in one pose, in a starter's steps.
std::vector<std::vector<Vec3>> dots_with_trimmed_joints(std::span<const Mesh> parts);

}  // namespace ved
