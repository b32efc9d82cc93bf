#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ved/geometry/polygon.hpp"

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
  /// A corner that is not convex, and so may lie inside an ear. The blockers form a k-d tree: the
  /// middle one of each run holds the run's bounds.
  struct Blocker {
    std::uint32_t corner = 0;
    Vec2 low{0};
    Vec2 high{0};
  };

  void arrange(std::span<Blocker> tree);
  bool blocks(std::span<const Blocker> tree, std::uint32_t ear) const;
  void clip_ears();
  bool is_clipped(std::uint32_t corner) const { return next_[previous_[corner]] != corner; }
  double turn_at(std::uint32_t corner) const;

  std::vector<Vec2> points_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> previous_;
  std::vector<Blocker> blockers_;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> ticket_;  ///< Each corner's latest place in the queue.
  std::vector<CornerTriple> triangles_;
};

}  // namespace ved
