#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops::flat {

double distance_to_side(const Vec3& point, const Vec3& from, const Vec3& to);

/// True if level loops meet only at dots that they share, or along sides that they run in opposite
/// directions. Elsewhere they must stay more than `gap` apart.
bool loops_keep_clear(std::span<const Vec3> dots, const std::vector<Dots>& loops, double gap);

}  // namespace ved::ops::flat
