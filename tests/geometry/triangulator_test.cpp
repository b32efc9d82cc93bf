#include "ved/geometry/triangulator.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "support/shapes.hpp"

namespace ved::test {
namespace {

/// A polygon in a tilted plane, so that rounding bends its straight corners.
Mesh tilted_polygon(const std::vector<Vec2>& outline) {
  std::vector<Vec3> dots;
  dots.reserve(outline.size());
  for (const Vec2& point : outline) dots.push_back(rotation_xyz({20, 30, 40}) * Vec3(point, 0));
  std::vector<int> corners(outline.size());
  std::iota(corners.begin(), corners.end(), 0);
  return mesh_of(dots, {corners});
}

/// Triangles that all face the polygon's way, and add up to its area, cover it exactly once.
void expect_tiling(const Mesh& mesh) {
  const Outline outline(mesh, PolygonId(0));
  const Vec3 normal = unit_normal(outline);
  Triangulator triangulator;
  const auto triangles = triangulator.split(outline);
  ASSERT_EQ(triangles.size(), outline.size() - 2);
  double sum = 0;
  for (const auto& [a, b, c] : triangles) {
    const double area =
        glm::dot(glm::cross(outline[b] - outline[a], outline[c] - outline[a]), normal) / 2;
    ASSERT_GT(area, 1e-9);
    sum += area;
  }
  EXPECT_NEAR(sum / glm::length(area_vector(outline)), 1, 1e-9);
}

TEST(Triangulator, AConvexPolygonIsAFanAboutItsFirstCorner) {
  const Mesh mesh = tilted_polygon({{0, 0}, {2, 0}, {3, 1}, {1, 3}, {-1, 1}});
  Triangulator triangulator;
  const auto fan = triangulator.split({mesh, PolygonId(0)});
  EXPECT_EQ(std::vector(fan.begin(), fan.end()),
            (std::vector<CornerTriple>{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}}));
}

TEST(Triangulator, TilesConcavePolygonsStraightCornersAndKeyholes) {
  expect_tiling(concave_polygon());
  expect_tiling(
      tilted_polygon({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {2, 2}, {0, 2}, {0, 1}}));
  expect_tiling(tilted_polygon(
      {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}));
}

TEST(Triangulator, TilesRandomStarsAndCombs) {
  std::mt19937 random(4);
  for (int round = 0; round < 100; ++round) {
    const int count = round == 0 ? 5000 : 4 + round;
    std::vector<Vec2> star;
    std::vector<Vec2> comb{{0, 0}, {count, 0}};
    for (int i = 0; i < count; ++i) {
      star.push_back(cos_sin(360.0 * i / count) * (10.0 + random() % 90));
      comb.emplace_back(count - i, 1 + random() % 4);
    }
    expect_tiling(tilted_polygon(star));
    expect_tiling(tilted_polygon(comb));
  }
}

TEST(Triangulator, EndsOnTangledAndFlattenedOutlines) {
  std::mt19937 random(5);
  Triangulator triangulator;
  for (int round = 0; round < 300; ++round) {
    std::vector<Vec2> points(4 + round % 20);
    for (Vec2& point : points) point = {random() % 4, random() % (1 + round % 4)};
    const Mesh mesh = tilted_polygon(points);
    EXPECT_EQ(triangulator.split({mesh, PolygonId(0)}).size(), points.size() - 2);
  }
}

}  // namespace
}  // namespace ved::test
