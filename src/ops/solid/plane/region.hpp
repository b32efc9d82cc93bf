#pragma once

#include <optional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// An edge with a direction.
struct Arrow {
  DotId from;
  DotId to;

  Edge edge() const { return Edge::between(from, to); }
};

enum class Filling { fewest_polygons, triangles };

/// Few simple polygons that cover a flat region, without new dots. Seen from the tip of `normal`,
/// the region lies to the left of its border's arrows, which form closed loops in any order. Two
/// opposite arrows within it stay as an edge. Nothing if arrows cross.
std::optional<std::vector<Dots>> polygons_within(std::span<const Vec3> dots, const Vec3& normal,
                                                 std::span<const Arrow> border,
                                                 Filling filling = Filling::fewest_polygons);

/// The same for arrows that are known not to cross. It is much quicker where they make loops that
/// have no holes and do not touch.
std::optional<std::vector<Dots>> loops_or_polygons_within(std::span<const Vec3> dots,
                                                          const Vec3& normal,
                                                          std::vector<Arrow> border);

}  // namespace ved::ops
