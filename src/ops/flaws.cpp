#include "ops/flaws.hpp"

#include "ved/geometry/predicates.hpp"

namespace ved::ops {

bool is_flawed(const Outline& outline) {
  // A triangle cannot cross itself, and has no area if it uses a dot twice.
  if (outline.size() == 3) return !has_area(outline);
  return !has_area(outline) || uses_a_dot_twice(outline.corners) ||
         (!is_convex(outline) && crosses_itself(outline));
}

bool is_twisted(const Outline& outline) {
  return !is_convex(outline) && warp(outline) > fold_tolerance && crosses_itself(outline);
}

}  // namespace ved::ops
