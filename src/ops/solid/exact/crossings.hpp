#pragma once

#include "ops/solid/exact/points.hpp"

namespace ved::ops {

/// How a point came about: an edge passed through a triangle, or crossed another edge.
struct Crossing {
  DotId point;
  Edge edge;
  Triangle other;  ///< For an edge, its last corner is its first.
};

/// Where the points that follow the dots lie in the scene. Crossings are worked out again from the
/// dots' own positions, so that the lattice leaves no trace.
std::vector<Vec3> positions_of_new(const ExactPoints& points, std::span<const Crossing> crossings,
                                   const Lattice& lattice, std::span<const Vec3> dots);

/// A point in the plane of some dots, given exactly each coordinate that they all share.
Vec3 aligned_with(std::span<const Vec3> dots, const Triangle& corners, Vec3 point);

}  // namespace ved::ops
