#pragma once

#include "ved/model/scene.hpp"

namespace ved {

/// These throw an Error if a document cannot hold that many.
void require_key_count(std::size_t count);
void require_offset_count(std::size_t count);

/// Throws an Error that names the cause, unless the clips have lengths and names of their own, the
/// parents exist and form no cycle, all keys are finite, in order and within their clips, tracks
/// name only clips and shapes that exist, and the counts and every pose are within the limits.
void validate_animation(const Scene& scene);

/// Upper bounds on what a scene's animation holds. They only grow from edit to edit, so they need
/// no look at what an edit has left alone. While they are within the limits, so is the scene.
struct AnimationBounds {
  bool are_known = false;
  std::size_t keys = 0;
  std::size_t offsets = 0;
  std::size_t generations = 0;  ///< In the longest line of parents.
  double length = 1;            ///< Of any dot, offset, move or pivot.
  double weight = 0;            ///< Of all shapes in one key together.
  double factor = 1;            ///< Of any scale.

  bool operator==(const AnimationBounds& /*other*/) const { return true; }  ///< Only a cache.
};

/// The same after an edit of a valid scene, at the cost of what differs. `bounds` go from those of
/// `before` to those of `scene`.
void validate_animation(const Scene& scene, const Scene& before, AnimationBounds& bounds);

}  // namespace ved
