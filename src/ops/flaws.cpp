#include "ops/flaws.hpp"

#include "ved/geometry/predicates.hpp"

namespace ved::ops {

bool is_flawed(const Outline& outline) {
  if (outline.size() == 3) return !has_area(outline);  // Its other flaws leave it none.
  return !has_area(outline) || uses_a_dot_twice(outline.corners) ||
         (!is_convex(outline) && crosses_itself(outline));
}

bool is_twisted(const Outline& outline) {
  return !is_convex(outline) && warp(outline) > fold_tolerance && crosses_itself(outline);
}

}  // namespace ved::ops
