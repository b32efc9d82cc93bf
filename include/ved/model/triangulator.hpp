#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ved/model/polygon.hpp"

namespace ved {

/// Three places in an outline (not dot numbers), in the outline's winding.
using CornerTriple = std::array<std::uint32_t, 3>;

/// The one way that polygons fold into triangles: on screen, in picking and in every export.
/// A strictly convex polygon is a fan about its first corner; others have their ears clipped.
/// Keep one for a whole loop, as it reuses its memory.
class Triangulator {
 public:
  /// Always `outline.size() - 2` triangles, valid until the next call.
  std::span<const CornerTriple> split(const Outline& outline);

 private:
  void clip_ears();
  bool is_ear(std::uint32_t corner) const;
  double turn_at(std::uint32_t corner) const;

  std::vector<Vec2> points_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> previous_;
  std::vector<std::uint32_t> blockers_;
  std::vector<CornerTriple> triangles_;
};

}  // namespace ved
