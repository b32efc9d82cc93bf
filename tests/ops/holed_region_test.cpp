#include "ops/solid/holed_region.hpp"

#include <random>

#include "ops/solids.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::test {
namespace {

using Loop = std::vector<Vec2>;

Loop square_at(double x, double y, double size) {
  return {{x, y}, {x + size, y}, {x + size, y + size}, {x, y + size}};
}

/// How many polygons fill the first loop around the others. They must be simple, and cover `area`.
std::size_t pieces_between(const std::vector<Loop>& loops, double area) {
  std::vector<Vec3> places;
  std::vector<ops::Dots> rims;
  for (const Loop& loop : loops) {
    rims.emplace_back();
    for (const Vec2& corner : loop) {
      const Vec3 place(corner, 0);
      rims.back().emplace_back(std::ranges::find(places, place) - places.begin());
      if (rims.back().back() == places.size()) places.push_back(place);
    }
  }
  const auto pieces = ops::polygons_between(places, rims[0], {rims.begin() + 1, rims.end()});
  for (const ops::Dots& piece : pieces) {
    EXPECT_FALSE(uses_a_dot_twice(piece));
    EXPECT_FALSE(crosses_itself({places, piece}));
    EXPECT_GT(area_vector({places, piece}).z, 0);
    area -= area_vector({places, piece}).z;
  }
  EXPECT_NEAR(area, 0, 1e-9);
  return pieces.size();
}

TEST(HoledRegion, HolesInARowTakeTwoPolygons) {
  EXPECT_EQ(pieces_between({square_at(0, 0, 9)}, 81), 1);
  EXPECT_EQ(pieces_between({square_at(0, 0, 9), square_at(3, 3, 3)}, 72), 2);
  EXPECT_EQ(
      pieces_between(
          {square_at(0, 0, 9), square_at(1, 4, 1), square_at(4, 4, 1), square_at(7, 4, 1)}, 78),
      2);
}

TEST(HoledRegion, HolesMayTouchAtDots) {
  EXPECT_EQ(pieces_between({square_at(0, 0, 9), {{0, 0}, {4, 2}, {2, 4}}}, 75), 2);
  EXPECT_LE(pieces_between({square_at(0, 0, 9), square_at(2, 2, 2), square_at(4, 4, 2)}, 73), 3);
}

TEST(HoledRegion, ScatteredHolesTakeFewPolygons) {
  std::mt19937 random(14);
  for (int round = 0; round < 20; ++round) {
    std::vector<Loop> loops{square_at(0, 0, 25)};
    for (int cell = 0; cell < 36; ++cell) {
      const int row = cell / 6;
      if (random() % 2 == 0)
        loops.push_back(square_at(1 + cell % 6 * 4 + random() % 2, 1 + row * 4 + random() % 2, 2));
    }
    const std::size_t holes = loops.size() - 1;
    EXPECT_LE(pieces_between(loops, 625 - 4.0 * holes), 2 + holes / 3);
  }
}

TEST(HoledRegion, CrossingRimsAreRefused) {
  EXPECT_EQ(error_of([] {
              pieces_between({square_at(0, 0, 9), square_at(7, 3, 3)}, 0);
            }),
            "the rims of a hole cross each other");
}

}  // namespace
}  // namespace ved::test
