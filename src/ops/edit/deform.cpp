#include "ved/ops/deform.hpp"

#include <numbers>
#include <random>

#include "ops/geometry.hpp"
#include "ops/random_share.hpp"
#include "ops/tidy/coincident.hpp"
#include "ved/base/error.hpp"

namespace ved::ops {
namespace {

Vec3 point_in_unit_ball(std::mt19937_64& random) {
  Vec3 point;
  do {
    for (int axis = 0; axis < 3; ++axis) point[axis] = signed_share(random);
  } while (glm::dot(point, point) > 1);
  return point;
}

}  // namespace

Spine::Spine(const Bounds& box, Axis axis)
    : axis_(axis), root_(box.center()), length_(box.size()[index_of(axis)]) {
  if (length_ <= 1e-9 * glm::length(box.size()))
    fail("the selection has no length along {}", axis_names[index_of(axis)]);
  root_[index_of(axis)] = box.min[index_of(axis)];
}

Deformation Spine::bend(Axis toward, double degrees) const {
  if (toward == axis_)
    fail("toward= must name a different axis from the one that the bend runs along");
  return [*this, side = index_of(toward), degrees](const Vec3& point) {
    const double turn = degrees * share_of(point);
    if (std::abs(turn) < 1e-12) return point;
    const double radius = length_ / (degrees * std::numbers::pi / 180);
    const double arm = radius - (point - root_)[side];
    // 1 - cos is written as 2 sin^2, which keeps its digits in a slight bend.
    const double half_sine = cos_sin(turn / 2).y;
    Vec3 bent = point;
    bent[side] += 2 * arm * half_sine * half_sine;
    bent[index_of(axis_)] = root_[index_of(axis_)] + arm * cos_sin(turn).y;
    return bent;
  };
}

Deformation Spine::twist(double degrees) const {
  return [*this, degrees](const Vec3& point) {
    const Mat3 turn = rotation_about(unit_vector(axis_), degrees * share_of(point));
    Vec3 turned = turn * point + (root_ - turn * root_);
    turned[index_of(axis_)] = point[index_of(axis_)];
    return turned;
  };
}

Deformation Spine::taper(double factor) const {
  return [*this, factor](const Vec3& point) {
    Vec3 arm = point - root_;
    arm[index_of(axis_)] = 0;
    return point + arm * ((factor - 1) * share_of(point));
  };
}

void deform(Mesh& mesh, const Dots& dots, const Deformation& deformation, Progress* progress) {
  std::vector<Vec3> positions = mesh.dots.to_vector();
  for (const DotId dot : watched(dots, progress, 0, 1))
    positions[dot] = settled(deformation(positions[dot]));
  mesh.dots = std::move(positions);
}

void jitter(Mesh& mesh, const Dots& dots, const Jitter& how, Progress* progress) {
  const Dots leaders = merge_targets({.dots = mesh.dots}, dots, 0, progress);
  std::mt19937_64 random(how.seed);
  std::vector<Vec3> positions = mesh.dots.to_vector();
  for (const DotId dot : watched(dots, progress, 0.5, 1)) {
    if (leaders[dot] != dot) continue;
    const Vec3 way =
        how.axis ? unit_vector(*how.axis) * signed_share(random) : point_in_unit_ball(random);
    positions[dot] = settled(positions[dot] + way * how.amount);
  }
  for (const DotId dot : dots) positions[dot] = positions[leaders[dot]];
  mesh.dots = std::move(positions);
}

}  // namespace ved::ops
