#include "ved/geometry/predicates.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace ved {

TEST(PointInPolygon, ANotchIsOutside) {
  const std::vector<Vec3> dots{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {2, 1, 0}, {0, 4, 0}};
  const std::array corners{DotId(0), DotId(1), DotId(2), DotId(3), DotId(4)};
  EXPECT_TRUE(encloses({dots, corners}, {0, 0, 1}, {1, 1, 0}));
  EXPECT_TRUE(encloses({dots, corners}, {0, 0, 1}, {2, 0.5, 7}));
  EXPECT_FALSE(encloses({dots, corners}, {0, 0, 1}, {2, 2, 0}));
  EXPECT_FALSE(encloses({dots, corners}, {0, 0, 1}, {5, 1, 0}));
}

TEST(PointInPolygon, APointOnASharedSideLiesInOnePolygon) {
  const std::vector<Vec3> dots{{0, 0, 0}, {3, 0, 0}, {3, 1, 0}, {0, 1, 0}};
  const std::array lower{DotId(0), DotId(1), DotId(2)};
  const std::array upper{DotId(0), DotId(2), DotId(3)};
  for (int step = 1; step < 40; ++step) {
    const Vec3 point = dots[2] * (step / 40.0);
    EXPECT_NE(encloses({dots, lower}, {0, 0, 1}, point), encloses({dots, upper}, {0, 0, 1}, point))
        << step;
  }
}

}  // namespace ved
