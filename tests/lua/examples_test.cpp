#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "running.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/check.hpp"

namespace ved::test {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

Mesh example_mesh(const std::string& name, const std::string& set) {
  const Outcome outcome =
      evaluate({}, Invocation(lua::lua_command()).with("example", name).with("set", set));
  EXPECT_EQ(outcome.work.scene.objects.size(), 1U);
  return outcome.work.scene.objects[0].mesh;
}

/// Of a closed surface: twice its parts, less twice its holes.
int euler_number(const Mesh& mesh) {
  EXPECT_TRUE(is_closed(mesh));
  return static_cast<int>(mesh.dot_count() + mesh.polygon_count()) -
         static_cast<int>(mesh.corners.size() / 2);
}

void expect_no_finding(const Mesh& mesh) {
  for (const ops::Finding& finding : ops::check(mesh)) ADD_FAILURE() << finding.message;
}

TEST(LuaExamples, TheGearIsItsOutlineLessItsBore) {
  for (const int teeth : {4, 12, 31}) {
    const Mesh gear = example_mesh("gear", fmt::format("teeth={} radius=100 thickness=10", teeth));
    const auto sector = [&](double one, double other, double share) {
      return one * other * std::sin(full_turn * share / teeth) / 2;
    };
    const double tooth = 2 * sector(80, 100, 0.15) + sector(100, 100, 0.3) + sector(80, 80, 0.4);
    EXPECT_NEAR(volume(gear), teeth * (tooth - sector(25, 25, 1)) * 10, 1e-6);
    EXPECT_EQ(euler_number(gear), 0);
    expect_no_finding(gear);
  }
}

TEST(LuaExamples, TheKnotIsATubeAlongItsCurve) {
  const Mesh knot = example_mesh("torus-knot", "radius=100 tube=10 segments=200 sides=6");
  double length = 0;
  constexpr int pieces = 1000;
  for (int i = 0; i < pieces; ++i) {
    const double reach = 100 + 45 * std::cos(3 * full_turn * i / pieces);
    length += std::hypot(2 * reach, 3 * 45) * full_turn / pieces;
  }
  const double hexagon = 3 * std::sqrt(3) / 2 * 10 * 10;
  EXPECT_NEAR(volume(knot) / (hexagon * length), 1, 0.02);
  EXPECT_EQ(euler_number(knot), 0);
  expect_no_finding(knot);
}

TEST(LuaExamples, TheSpongeHasMengersVolumeAreaAndHoles) {
  for (const auto& [level, holes] : {std::pair{0, 0}, {1, 5}, {2, 81}}) {
    const Mesh sponge = example_mesh("menger-sponge", fmt::format("level={} size=90", level));
    EXPECT_NEAR(volume(sponge), 90 * 90 * 90 * std::pow(20.0 / 27, level), 1e-6);
    EXPECT_NEAR(area(sponge),
                90 * 90 * (2 * std::pow(20.0 / 9, level) + 4 * std::pow(8.0 / 9, level)), 1e-6);
    EXPECT_EQ(euler_number(sponge), 2 - 2 * holes);
  }
}

TEST(LuaExamples, TheStepsClimbAroundTheColumn) {
  const Mesh stairs =
      example_mesh("spiral-staircase", "steps=5 turn=45 rise=50 width=200 posts=no");
  const double column = 3 * 40 * 40 * (5 * 50 + 130);
  EXPECT_NEAR(volume(stairs), column + 5 * 200 * 16 * 90, 1e-3);
  for (int step = 0; step < 5; ++step) {
    const double angle = step * full_turn / 8;
    const Vec3 middle(140 * std::cos(angle), 50 * (step + 1), -140 * std::sin(angle));
    bool has_tread = false;
    for (const PolygonId id : stairs.polygon_ids())
      has_tread = has_tread || glm::distance(center(Outline(stairs, id)), middle) < 1e-6;
    EXPECT_TRUE(has_tread) << step;
  }
}

TEST(LuaExamples, TheLandscapeCoversItsSquareOnce) {
  const Mesh land = example_mesh("landscape", "cells=12 size=600");
  double covered = 0;
  for (const PolygonId id : land.polygon_ids()) {
    EXPECT_NEAR(area_vector(Outline(land, id)).y, 50 * 50 / 2.0, 1e-6);
    covered += area_vector(Outline(land, id)).y;
  }
  EXPECT_NEAR(covered, 600 * 600, 1e-3);
  EXPECT_EQ(bounds(land).min.y, 0);
  EXPECT_GT(bounds(land).max.y, 50);
  EXPECT_TRUE(land == example_mesh("landscape", "cells=12 size=600"));
  EXPECT_FALSE(land == example_mesh("landscape", "cells=12 size=600 seed=2"));
}

TEST(LuaExamples, TheTreeHasASolidForEachBranchAndTuft) {
  const Mesh tree = example_mesh("tree", "levels=3 forks=3");
  EXPECT_EQ(euler_number(tree), 2 * (1 + 3 + 9 + 9));
  EXPECT_FALSE(tree == example_mesh("tree", "levels=3 forks=3 seed=2"));
  const double base = 2.5 * 10 * 10 * std::sin(full_turn / 5);
  const double frustum = base * 70 * (1 + 0.65 + 0.65 * 0.65) / 3;
  EXPECT_NEAR(volume(example_mesh("tree", "levels=1 trunk=70 leaves=no")), frustum, 1e-6);
}

}  // namespace
}  // namespace ved::test
