#include "ops/solid/exact/crossings.hpp"

namespace ved::ops {
namespace {

Vec3 position_of_crossing(std::span<const Vec3> dots, Edge edge, const Triangle& other) {
  const Vec3 along = dots[edge.b] - dots[edge.a];
  const Vec3 side = dots[other[1]] - dots[other[0]];
  const Vec3 normal = glm::cross(
      side, other[2] == other[0] ? glm::cross(side, along) : dots[other[2]] - dots[other[0]]);
  const double rise = glm::dot(along, normal);
  if (rise == 0) return dots[edge.a];
  return aligned_with(
      dots, other, dots[edge.a] + along * glm::dot(dots[other[0]] - dots[edge.a], normal) / rise);
}

}  // namespace

std::vector<Vec3> positions_of_new(const ExactPoints& points, std::span<const Crossing> crossings,
                                   const Lattice& lattice, std::span<const Vec3> dots) {
  std::vector<Vec3> positions;
  for (std::size_t point = dots.size(); point < points.size(); ++point)
    positions.push_back(lattice.position(points.rough(DotId(point))));
  for (const auto& [point, edge, other] : crossings) {
    Vec3& position = positions[point - dots.size()];
    const Vec3 better = position_of_crossing(dots, edge, other);
    // An edge that all but lies in the plane may meet it anywhere.
    if (glm::distance(better, position) <= 64 * lattice.tolerance()) position = better;
  }
  return positions;
}

Vec3 aligned_with(std::span<const Vec3> dots, const Triangle& corners, Vec3 point) {
  for (int axis = 0; axis < 3; ++axis) {
    const double first = dots[corners[0]][axis];
    if (dots[corners[1]][axis] == first && dots[corners[2]][axis] == first) point[axis] = first;
  }
  return point;
}

}  // namespace ved::ops
