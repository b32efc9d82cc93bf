#include "ved/ops/limb_middle.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "support/block_figures.hpp"
#include "ved/ops/parts.hpp"

namespace ved::test {
namespace {

constexpr Bounds near_limb{{-10, -10, 20}, {10, 10, 40}};

Mesh with_block(Mesh mesh, const Bounds& block) {
  ops::append(mesh, block_mesh(block));
  return mesh;
}

Mesh sheet_at(double z) {
  MeshBuilder square;
  square.add_polygon({square.add_dot({-9, -9, z}), square.add_dot({9, -9, z}),
                      square.add_dot({9, 9, z}), square.add_dot({-9, 9, z})},
                     {});
  return square.finish();
}

/// Seen from the front, along the line where each square folds into triangles.
double middle_depth(const Mesh& mesh, double entry) {
  return ops::middle_of_limb(mesh, {0, 0, entry}, {0, 0, -1})
      .value_or(Vec3(std::numeric_limits<double>::infinity()))
      .z;
}

TEST(MiddleOfLimb, IsHalfwayThroughTheFirstLimbAlone) {
  const Mesh limb = block_mesh(near_limb);
  EXPECT_NEAR(middle_depth(limb, 40), 30, 1e-9);
  for (const double front : {0.0, 20.0, 25.0})
    EXPECT_NEAR(middle_depth(with_block(limb, {Vec3(-50), {50, 50, front}}), 40), 30, 1e-9);
  const Vec3 slanted =
      ops::middle_of_limb(limb, {4, 0, 40}, glm::normalize(Vec3(1, 0, -1))).value_or(Vec3(0));
  EXPECT_LT(glm::distance(slanted, Vec3(7, 0, 37)), 1e-9);
}

TEST(MiddleOfLimb, WorksInsideOutAndUnderADecal) {
  Mesh limb = block_mesh(near_limb);
  for (Vec3& dot : limb.dots.edit()) dot.x = -dot.x;
  EXPECT_NEAR(middle_depth(limb, 40), 30, 1e-9);
  EXPECT_NEAR(middle_depth(with_block(sheet_at(41), near_limb), 41), 30.5, 1e-9);
}

TEST(MiddleOfLimb, IsNothingForASheet) {
  Mesh two_sided = sheet_at(80);
  ops::make_two_sided(two_sided, {PolygonId(0)});
  for (const Mesh& sheet : {sheet_at(80), two_sided}) {
    EXPECT_FALSE(ops::middle_of_limb(sheet, {1, 2, 80}, {0, 0, -1}));
    EXPECT_FALSE(ops::middle_of_limb(with_block(sheet, near_limb), {1, 2, 80}, {0, 0, -1}));
  }
}

}  // namespace
}  // namespace ved::test
