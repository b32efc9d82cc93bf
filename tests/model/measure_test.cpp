#include "ved/model/measure.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "support/shapes.hpp"

namespace ved {

TEST(Measure, TheManualsCubeIsClosedAndFacesOutward) {
  const Summary summary = summarize(test::scene_of(test::manual_cube()));
  EXPECT_EQ(summary.dots, 8U);
  EXPECT_EQ(summary.faces, 6U);
  EXPECT_EQ(summary.colors, 6U);
  EXPECT_DOUBLE_EQ(summary.area, 6 * 400.0 * 400);
  EXPECT_DOUBLE_EQ(summary.volume, 400.0 * 400 * 400);
  EXPECT_TRUE(summary.closed);
}

TEST(Measure, AConcavePolygonHasItsOwnAreaNotItsFans) {
  EXPECT_DOUBLE_EQ(area(test::concave_polygon()), 3);
  EXPECT_FALSE(is_closed(test::concave_polygon()));
}

TEST(Measure, AWarpedQuadCountsAsItsTwoTriangles) {
  EXPECT_DOUBLE_EQ(area(test::warped_quad()), std::sqrt(2.0));
}

TEST(Measure, ATorusNearsPappussVolume) {
  const double exact = 2 * std::numbers::pi * std::numbers::pi * 280 * 120 * 120;
  EXPECT_NEAR(volume(test::torus(200, 100)), exact, exact / 1000);
}

TEST(Measure, ALiveMirrorCountsAsApplied) {
  Scene scene = test::scene_of(test::box({0, 0, 0}, {1, 2, 3}));
  scene.objects[0].mirror = Mirror{};
  const Summary summary = summarize(scene);
  EXPECT_EQ(summary.dots, 12U);
  EXPECT_EQ(summary.faces, 10U);
  EXPECT_DOUBLE_EQ(summary.volume, 12);
  EXPECT_EQ(summary.bounds.min, Vec3(-1, 0, 0));
  EXPECT_TRUE(summary.closed);
}

}  // namespace ved
