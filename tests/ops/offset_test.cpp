#include "ops/random_cuts.hpp"
#include "ops/solids.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/building.hpp"
#include "ved/ops/modeling.hpp"

namespace ved::test {
namespace {

using ops::Grouping;
using ops::Narrowing;

constexpr PolygonId prism_top{0};

bool has_dot_near(const Mesh& mesh, const Vec3& place) {
  return std::ranges::any_of(mesh.dots,
                             [&](const Vec3& dot) { return glm::distance(dot, place) < 1e-9; });
}

ops::Polygons faces_in(const Mesh& mesh, const Plane& plane) {
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    return std::ranges::all_of(mesh.polygon(id), [&](DotId dot) {
      return std::abs(plane.distance_to(mesh.dots[dot])) < 1e-7;
    });
  });
}

double area_of(const Mesh& mesh, const ops::Polygons& faces) {
  return area(ops::extract(mesh, {}, faces));
}

double size_of(const Mesh& mesh) {
  const Vec3 size = bounds(mesh).size();
  return std::max({size.x, size.y, size.z});
}

/// A square of 100, less a corner with legs of 5.
Mesh clipped_prism() { return prism({{0, 0}, {100, 0}, {100, 95}, {95, 100}, {0, 100}}, 50); }

TEST(Offset, AShortSideCollapsesInAnInset) {
  Mesh mesh = clipped_prism();
  Narrowing narrowing;
  const auto inner = ops::inset(mesh, {prism_top}, 20, Grouping::together, nullptr, &narrowing);
  EXPECT_EQ(narrowing.dots, 0);
  EXPECT_EQ(mesh.polygon(inner.at(0)).size(), 4);
  EXPECT_NEAR(area_of(mesh, inner), 60 * 60, 1e-9);
  EXPECT_TRUE(is_solid(mesh, volume(clipped_prism())));
}

TEST(Offset, AShortSideCollapsesInABevel) {
  Mesh mesh = clipped_prism();
  ops::bevel(mesh, edges_of(mesh, ops::Polygons{prism_top}), {20});
  // The top 20 are a prismatoid, whose volume follows from its ends and its middle.
  const double foot = 100 * 100 - 5.0 * 5 / 2;
  const double middle = 80 * 80 - 2.5 * 2.5 / 2;
  EXPECT_TRUE(is_solid(mesh, 30 * foot + 20.0 / 6 * (foot + 4 * middle + 60 * 60)));
  EXPECT_EQ(findings_of(mesh), "");
}

TEST(Offset, AMergedDotMovesWithTheMeanOfThoseItCameFrom) {
  Mesh mesh = clipped_prism();
  mesh.edit_shapes() = {mesh.dots};
  ops::inset(mesh, {prism_top}, 20, Grouping::together);
  const auto merged = std::ranges::min_element(
      mesh.dots, {}, [](const Vec3& dot) { return glm::distance(dot, Vec3(80, 80, 50)); });
  EXPECT_EQ(mesh.shapes()[0][merged - mesh.dots.begin()], Vec3(97.5, 97.5, 50));
}

TEST(Offset, ABevelGoesOnPastALoopOfEdges) {
  const Mesh tall = prism({{0, 0}, {100, 0}, {100, 100}, {0, 100}}, 45);
  Mesh mesh = tall;
  ops::extrude(mesh, ops::Polygons{prism_top}, {5});
  Narrowing narrowing;
  ops::bevel(mesh, edges_of(mesh, ops::Polygons{prism_top}), {20}, nullptr, &narrowing);
  EXPECT_EQ(narrowing.dots, 0);
  EXPECT_EQ(mesh.polygon_count(), 10);
  EXPECT_TRUE(is_solid(mesh, 30 * 1e4 + 20.0 / 3 * (1e4 + 100 * 60 + 60 * 60)));
}

TEST(Offset, AnInsetPassesOverTheSeamsOfAFlat) {
  for (const double amount : {100, 250}) {
    Mesh mesh = grid(12, 12);
    const auto inner = ops::inset(mesh, ops::all_polygons(mesh), amount, Grouping::together);
    EXPECT_NEAR(area_of(mesh, inner), (1200 - 2 * amount) * (1200 - 2 * amount), 1e-6);
    EXPECT_NEAR(area(mesh), 1200 * 1200, 1e-6);
    EXPECT_TRUE(has_dot_near(mesh, {600, 600, 0}));
    EXPECT_THAT(findings_of(mesh), testing::AnyOf("open-edge", "concave open-edge"));
  }
}

TEST(Offset, ALongSideNarrowsOnlyNearATightSpot) {
  // The tip of a notch comes within 10 of the middle of the lower side.
  Mesh mesh = prism(
      {{0, 0}, {1000, 0}, {1000, 300}, {520, 300}, {520, 10}, {480, 10}, {480, 300}, {0, 300}}, 50);
  const double before = volume(mesh);
  Narrowing narrowing;
  const auto inner = ops::inset(mesh, {prism_top}, 20, Grouping::together, nullptr, &narrowing);
  EXPECT_TRUE(is_solid(mesh, before));
  EXPECT_TRUE(narrowing.has_room);
  EXPECT_THAT(narrowing.least_width, testing::AllOf(testing::Gt(4), testing::Lt(5)));
  for (const DotId dot : ops::dots_of(mesh, inner)) {
    const Vec3& place = mesh.dots[dot];
    if (std::abs(place.x - 500) < 90) continue;
    EXPECT_NEAR(std::abs(place.y - 150), 130, 1e-9) << place.x;
  }
  EXPECT_TRUE(has_dot_near(mesh, {20, 20, 50}));
  EXPECT_TRUE(has_dot_near(mesh, {980, 20, 50}));
}

TEST(Offset, ASharpNotchIsSquaredOffRatherThanNarrowed) {
  Mesh mesh =
      prism({{0, 0}, {200, 0}, {200, 200}, {105, 200}, {100, 100}, {95, 200}, {0, 200}}, 50);
  const double before = volume(mesh);
  Narrowing narrowing;
  const auto inner = ops::inset(mesh, {prism_top}, 20, Grouping::together, nullptr, &narrowing);
  EXPECT_EQ(narrowing.dots, 0);
  EXPECT_TRUE(is_solid(mesh, before));
  const auto at_its_end = [&](DotId dot) { return std::abs(mesh.dots[dot].y - 80) < 1e-9; };
  EXPECT_EQ(std::ranges::count_if(ops::dots_of(mesh, inner), at_its_end), 2);
}

/// What is left of a convex face that lies at least `amount` from all of its sides.
double area_within(const Outline& face, double amount) {
  const Vec3 normal = unit_normal(face);
  std::vector<Vec3> left;
  for (std::size_t i = 0; i < face.size(); ++i) left.push_back(face[i]);
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vec3 inward = glm::normalize(glm::cross(normal, face[face.next(i)] - face[i]));
    const Plane limit{face[i] + inward * amount, inward};
    std::vector<Vec3> kept;
    for (std::size_t j = 0; j < left.size(); ++j) {
      const Vec3& next = left[(j + 1) % left.size()];
      const double from = limit.distance_to(left[j]);
      const double to = limit.distance_to(next);
      if (from >= 0) kept.push_back(left[j]);
      if (from * to < 0) kept.push_back(glm::mix(left[j], next, from / (from - to)));
    }
    left = std::move(kept);
  }
  Vec3 sum(0);
  for (std::size_t i = 2; i < left.size(); ++i)
    sum += glm::cross(left[i - 1] - left[0], left[i] - left[0]);
  return glm::length(sum) / 2;
}

TEST(Offset, CutShapesTakeABevelOfEveryEdgeAtFullWidthWhereThereIsRoom) {
  int roomy_faces = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    SolidDice dice(seed, false);
    const Mesh cut = random_cut(dice);
    const double amount = 0.03 * size_of(cut);
    Mesh mesh = cut;
    ops::bevel(mesh, all_edges(cut), {amount, seed % 4 == 3 ? 3 : 1});
    ASSERT_TRUE(is_solid(mesh)) << seed;
    EXPECT_EQ(euler_number(mesh), euler_number(cut)) << seed;

    for (const PolygonId id : cut.polygon_ids()) {
      const Outline face(cut, id);
      const Plane plane{face[0], unit_normal(face)};
      const double expected = is_convex(face) ? area_within(face, amount) : 0;
      if (expected < amount * amount || faces_in(cut, plane).size() > 1) continue;
      ++roomy_faces;
      EXPECT_NEAR(area_of(mesh, faces_in(mesh, plane)), expected, 1e-6 * expected) << seed;
    }
  }
  EXPECT_GT(roomy_faces, 1000);
}

TEST(Offset, CutShapesTakeAnyInsetOrBevel) {
  for (unsigned seed = 100; seed < 160; ++seed) {
    SolidDice dice(seed, seed % 2 == 0);
    const Mesh cut = random_cut(dice);
    if (!is_solid(cut)) continue;  // On the grid, two shapes can share just an edge.
    const double amount = 0.05 * size_of(cut);
    const Vec3 view = dice.shares() - 0.5;
    const auto seen = ids_where<PolygonId>(cut.polygon_count(), [&](PolygonId id) {
      return glm::dot(area_vector({cut, id}), view) > 0;
    });

    Mesh rim = cut;
    ops::bevel(rim, edges_of(cut, seen), {amount, 1 + dice.below(3)});
    EXPECT_TRUE(is_solid(rim)) << seed;
    Mesh corners = cut;
    ops::bevel(corners, ops::all_dots(cut), amount);
    EXPECT_TRUE(is_solid(corners)) << seed;
    Mesh patch = cut;
    ops::inset(patch, seen, amount, Grouping::together);
    EXPECT_TRUE(is_solid(patch)) << seed;
    Mesh each = cut;
    ops::inset(each, ops::all_polygons(cut), amount, Grouping::each);
    EXPECT_TRUE(is_solid(each, volume(cut))) << seed;
    EXPECT_NEAR(area(each) / area(cut), 1, 1e-9) << seed;
  }
}

TEST(Wall, SmallFacesAreUsedUp) {
  Mesh mesh = manual_cube();
  ops::bevel(mesh, all_edges(mesh), {5});
  const double outside = volume(mesh);
  Narrowing narrowing;
  ops::solidify(mesh, ops::all_polygons(mesh), 50, nullptr, &narrowing);
  EXPECT_EQ(narrowing.dots, 0);
  EXPECT_EQ(mesh.polygon_count(), 26 + 6);
  EXPECT_TRUE(is_solid(mesh, outside - 300 * 300 * 300));
}

TEST(Wall, IsThinnerOnlyInAThinPart) {
  // A block of 200 with a flange that is 10 thick.
  Mesh mesh = prism(
      {{0, 0}, {200, 0}, {200, 95}, {400, 95}, {400, 105}, {200, 105}, {200, 200}, {0, 200}}, 200);
  Narrowing narrowing;
  ops::solidify(mesh, ops::all_polygons(mesh), 20, nullptr, &narrowing);
  EXPECT_EQ(findings_of(mesh), "concave");
  const double gap = 10 - 2 * narrowing.least_width;
  EXPECT_THAT(gap, testing::AllOf(testing::Gt(0), testing::Lt(2)));
  EXPECT_TRUE(is_solid(mesh, 200 * (200 * 200 + 200 * 10) - 160 * (160 * 160 + 200 * gap)));
}

TEST(Wall, DoesNotBreakThroughTheFloorOfAPocket) {
  const std::array operands{manual_cube(), box({-50, -170, -50}, {50, 300, 50})};
  Mesh mesh = ops::combine(operands, ops::Boolean::subtract).mesh;
  ops::solidify(mesh, ops::all_polygons(mesh), 20);
  EXPECT_TRUE(is_solid(mesh));
  EXPECT_EQ(findings_of(mesh), "concave");
  EXPECT_TRUE(has_dot_near(mesh, {180, 180, 180}));
}

TEST(Wall, CutShapesBecomeHollow) {
  int unpierced = 0;
  for (unsigned seed = 200; seed < 250; ++seed) {
    SolidDice dice(seed, false);
    const Mesh cut = random_cut(dice);
    Mesh mesh = cut;
    ops::solidify(mesh, ops::all_polygons(cut), 0.03 * size_of(cut));
    ASSERT_TRUE(is_solid(mesh)) << seed;
    EXPECT_LT(volume(mesh), volume(cut)) << seed;
    unpierced += static_cast<int>(findings_of(mesh).find("piercing") == std::string::npos);
  }
  EXPECT_GE(unpierced, 48);
}

}  // namespace
}  // namespace ved::test
