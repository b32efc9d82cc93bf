#pragma once

#include "ved/geometry/polygon.hpp"

namespace ved::ops {

/// True if the check would find an error in a face with this outline: it has no area, uses a dot
/// twice, or crosses itself.
bool is_flawed(const Outline& outline);

/// True for an outline that seems to cross itself, but is warped, so that triangles can cover it.
bool is_twisted(const Outline& outline);

}  // namespace ved::ops
