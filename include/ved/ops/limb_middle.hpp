#pragma once

#include <optional>

#include "ved/model/mesh.hpp"

namespace ved::ops {

/// For a ray that enters the mesh at `entry` along the unit vector `direction`: the middle between
/// there and where it leaves that limb. Nothing for a sheet. The mesh may be open, and its pieces
/// may overlap.
std::optional<Vec3> middle_of_limb(const Mesh& mesh, const Vec3& entry, const Vec3& direction);

}  // namespace ved::ops
