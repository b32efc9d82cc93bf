#include "ved/geometry/stretch.hpp"

#include <gtest/gtest.h>

#include <glm/matrix.hpp>
#include <random>

namespace ved::test {
namespace {

TEST(Stretch, IsFoundAgainWhateverComesBeforeIt) {
  std::mt19937 random(4);
  const auto any_turn = [&] {
    Vec3 degrees(0);
    for (const int axis : {0, 1, 2}) degrees[axis] = static_cast<double>(random() % 360);
    return rotation_xyz(degrees);
  };
  for (int round = 0; round < 200; ++round) {
    Vec3 factors(1);
    for (const int axis : {0, 1}) factors[axis] = static_cast<double>(1 + random() % 30) / 10;
    factors.z = 1 / (factors.x * factors.y);
    const Mat3 stretch = Stretch{any_turn(), factors}.matrix();
    const Mat3 miss =
        stretch_in(stretch * any_turn() * (round % 2 == 0 ? 3.0 : -0.2)).matrix() - stretch;
    for (const int axis : {0, 1, 2}) EXPECT_LT(glm::length(miss[axis]), 1e-8) << round;
  }
}

}  // namespace
}  // namespace ved::test
