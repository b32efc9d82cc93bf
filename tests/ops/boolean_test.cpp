#include "ved/ops/boolean.hpp"

#include <map>

#include "ops/random_solids.hpp"
#include "ops/solids.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::test {
namespace {

using enum ops::Boolean;

Mesh combined(const Mesh& first, ops::Boolean operation, const Mesh& second) {
  return ops::combine(std::array{first, second}, operation).mesh;
}

Mesh plain_box(const Vec3& min, const Vec3& max, ColorIndex color = 1) {
  Mesh mesh = box(min, max);
  ops::set_color(mesh, ops::all_polygons(mesh), color);
  return mesh;
}

Mesh unit_block() { return plain_box({0, 0, 0}, {100, 100, 100}); }

Mesh turned_by(Mesh mesh, const Vec3& degrees) {
  ops::transform(mesh, ops::all_dots(mesh), {.matrix = rotation_xyz(degrees)});
  return mesh;
}

Mesh both_of(Mesh first, const Mesh& second) {
  ops::append(first, second);
  return first;
}

/// Unlike `is_solid`, it allows solids that touch along an edge, and nothing at all.
testing::AssertionResult is_watertight(const Mesh& mesh) {
  validate(mesh);
  std::map<Edge, int> balances;
  for (const PolygonId id : mesh.polygon_ids()) {
    DotId from = mesh.polygon(id).back();
    for (const DotId to : mesh.polygon(id)) {
      balances[Edge::between(from, to)] += from < to ? 1 : -1;
      from = to;
    }
  }
  for (const auto& [edge, balance] : balances) {
    if (balance != 0) return testing::AssertionFailure() << edge.a << "-" << edge.b << " is open";
  }
  using enum ops::FindingKind;
  for (const ops::Finding& finding : ops::check(mesh)) {
    // The check takes a cavity that touches the outside for a solid that is inside out.
    if (finding.kind != concave && finding.kind != non_manifold_edge && finding.kind != inside_out)
      return testing::AssertionFailure() << finding.message;
  }
  return testing::AssertionSuccess();
}

TEST(Boolean, ASquareHoleThroughACubeTakesTwelvePolygons) {
  const Mesh holed = combined(unit_block(), subtract, plain_box({30, 30, -50}, {70, 70, 150}, 7));
  EXPECT_TRUE(is_solid(holed, 1e6 - 16e4));
  EXPECT_EQ(holed.polygon_count(), 12);
  EXPECT_EQ(holed.dot_count(), 16);
  EXPECT_EQ(std::ranges::count(holed.styles, Style{7}), 4);
}

TEST(Boolean, FlushFacesMergeOrVanish) {
  for (const Vec3 degrees : {Vec3(0), Vec3(17, 31, 47)}) {
    const auto with = [&](ops::Boolean operation, const Vec3& min, const Vec3& max) {
      return combined(turned_by(unit_block(), degrees), operation,
                      turned_by(plain_box(min, max), degrees));
    };
    const Mesh row = with(unite, {100, 0, 0}, {200, 100, 100});
    EXPECT_TRUE(is_solid(row, 2e6));
    EXPECT_EQ(row.dot_count(), 8);
    const Mesh step = with(subtract, {50, 50, 0}, {100, 100, 100});
    EXPECT_TRUE(is_solid(step, 75e4));
    EXPECT_EQ(step.polygon_count(), 8);
    const Mesh pocket = with(subtract, {30, 30, 50}, {70, 70, 100});
    EXPECT_TRUE(is_solid(pocket, 92e4));
    EXPECT_EQ(pocket.polygon_count(), 12);
    EXPECT_EQ(with(intersect, {100, 20, 20}, {200, 80, 80}).dot_count(), 0);
    EXPECT_EQ(with(subtract, {100, 20, 20}, {200, 80, 80}).polygon_count(), 6);
  }
}

TEST(Boolean, IdenticalObjectsGiveOneOrNone) {
  const Mesh ring = turned_by(torus(8, 5), {10, 20, 30});
  EXPECT_EQ(combined(ring, unite, ring), ring);
  EXPECT_EQ(combined(ring, intersect, ring), ring);
  EXPECT_EQ(combined(ring, subtract, ring).dot_count(), 0);
}

TEST(Boolean, WhatTheCutDoesNotTouchStaysAsItIs) {
  const Mesh ball = turned_by(ops::make_sphere({100.1, 16, 8}), {1, 2, 3});
  const auto result =
      ops::combine(std::array{ball, plain_box({60, -9, -9}, {200, 9, 9})}, subtract);
  EXPECT_TRUE(is_solid(result.mesh));
  std::size_t compared = 0;
  for (const PolygonId id : result.mesh.polygon_ids()) {
    const PolygonId source = result.sources[id];
    if (source >= ball.polygon_count() || center({ball, source}).x > 80) continue;
    const Outline now(result.mesh, id);
    ASSERT_EQ(now.size(), ball.polygon(source).size());
    for (std::size_t i = 0; i < now.size(); ++i) EXPECT_EQ(now[i], Outline(ball, source)[i]);
    ++compared;
  }
  EXPECT_GT(compared, 100);
}

TEST(Boolean, CutsByUprightFacesKeepTheirCoordinates) {
  const Mesh cut = combined(unit_block(), intersect, plain_box({0.1, -1, -1}, {33.3, 101, 101}));
  for (const Vec3& dot : cut.dots) EXPECT_THAT(dot.x, testing::AnyOf(0.1, 33.3));
  EXPECT_EQ(cut.dot_count(), 8);
}

TEST(Boolean, ShellsMayOverlapOrFaceInward) {
  const Mesh pair = both_of(unit_block(), plain_box({50, 50, 50}, {150, 150, 150}));
  const Mesh slab = plain_box({-50, -50, 60}, {200, 200, 70});
  EXPECT_TRUE(is_solid(combined(pair, intersect, slab), 175e3));
  EXPECT_TRUE(is_solid(combined(slab, subtract, pair), 625e3 - 175e3));
  Mesh inverted = unit_block();
  ops::flip(inverted, ops::all_polygons(inverted));
  EXPECT_TRUE(is_solid(combined(slab, intersect, inverted), 1e5));
}

Mesh inside_out(Mesh mesh) {
  ops::flip(mesh, ops::all_polygons(mesh));
  return mesh;
}

/// Takes 20 by 20 by 100 out of the unit block.
Mesh drill() { return plain_box({40, 40, -50}, {60, 60, 150}); }

TEST(Boolean, ARoomStaysInward) {
  const Mesh room = inside_out(unit_block());
  const Mesh niche = plain_box({40, 40, 90}, {60, 60, 110});
  EXPECT_NEAR(volume(combined(room, subtract, niche)), -996e3, 1e-6);
  EXPECT_NEAR(volume(combined(room, unite, niche)), -1004e3, 1e-6);
  EXPECT_NEAR(volume(combined(room, intersect, niche)), -4e3, 1e-6);
  const Mesh table = plain_box({30, 30, 30}, {70, 70, 50});
  EXPECT_NEAR(volume(combined(room, unite, table)), -1e6 + 32e3, 1e-6);
  EXPECT_NEAR(volume(combined(both_of(room, table), subtract, drill())), -96e4 + 24e3, 1e-6);
}

TEST(Boolean, AShellInsideAnotherStays) {
  const Mesh core = plain_box({30, 30, 30}, {70, 70, 70});
  const Mesh nick = plain_box({90, 90, 90}, {110, 110, 110});
  const Mesh nested = both_of(unit_block(), core);
  EXPECT_TRUE(is_solid(combined(nested, subtract, nick), 1064e3 - 1e3));
  EXPECT_TRUE(is_solid(combined(nested, unite, nick), 1064e3 + 7e3));
  EXPECT_TRUE(is_solid(combined(nested, subtract, drill()), 96e4 + 48e3));
  const Mesh hollow = both_of(unit_block(), inside_out(core));
  EXPECT_TRUE(is_solid(combined(hollow, subtract, nick), 936e3 - 1e3));
  EXPECT_TRUE(is_solid(combined(hollow, subtract, drill()), 936e3 - 24e3));
}

TEST(Boolean, ShellsThatOverlapAwayFromTheCutStayApart) {
  const Mesh other = plain_box({50, 50, 50}, {150, 150, 150});
  const Mesh nick = plain_box({-10, -10, -10}, {10, 10, 10});
  for (const auto& [operation, change] : {std::pair(subtract, -1e3), {unite, 7e3}}) {
    const Mesh result = combined(both_of(unit_block(), other), operation, nick);
    EXPECT_TRUE(is_solid(result, 2e6 + change));
    EXPECT_EQ(ops::loose_pieces(result).back(), other);
  }
}

TEST(Boolean, AStrayFaceDoesNotTakeTheWalls) {
  const Mesh loose = mesh_of({{500, 0, 0}, {510, 0, 0}, {510, 10, 0}}, {{0, 1, 2}});
  Mesh fin = unit_block();
  const ops::Dots root{fin.polygon(PolygonId(0))[0], fin.polygon(PolygonId(0))[1]};
  ops::add_polygon(fin, {root[0], root[1], ops::add_dot(fin, {-9000, -7000, -8000})}, {});
  const double walls_less_holes = 4 * 2000 - 2 * 400;
  for (const Mesh& mesh : {both_of(unit_block(), loose), fin})
    EXPECT_NEAR(area(combined(mesh, subtract, drill())), area(mesh) + walls_less_holes, 1e-6);
  EXPECT_TRUE(is_solid(combined(unit_block(), subtract, both_of(drill(), loose)), 96e4));
}

TEST(Boolean, ANearlyClosedShellIsASolidAndKeepsItsHoles) {
  const Mesh ball = turned_by(ops::make_sphere({100, 16, 8}), {1, 2, 3});
  const Mesh rod = plain_box({-200, -9, -9}, {200, 9, 9});
  const ops::Polygons polar = ids_where<PolygonId>(ball.polygon_count(), [&](PolygonId id) {
    return center({ball, id}).y > 90;
  });
  Mesh leaky = ball;
  ops::erase_polygons(leaky, polar, ops::Orphans::erase);
  const double missing = area(ball) - area(leaky);
  ASSERT_GT(missing, 0);
  for (const ops::Boolean operation : {subtract, unite})
    EXPECT_NEAR(area(combined(leaky, operation, rod)),
                area(combined(ball, operation, rod)) - missing, 1e-6);
  EXPECT_TRUE(is_solid(combined(rod, subtract, leaky), volume(combined(rod, subtract, ball))));

  Mesh flipped = ball;
  ops::flip(flipped, polar);
  Mesh cut = combined(flipped, subtract, rod);
  EXPECT_TRUE(is_closed(cut));
  EXPECT_EQ(ops::misoriented(cut, ops::all_polygons(cut)).size(), polar.size());
  EXPECT_NEAR(area(cut), area(combined(ball, subtract, rod)), 1e-6);
}

TEST(Boolean, ACutThroughAHoleGetsWallsUpToIt) {
  Mesh floorless = unit_block();
  ops::erase_polygons(floorless,
                      ids_where<PolygonId>(6,
                                           [&](PolygonId id) {
                                             return center({floorless, id}).z == 0;
                                           }),
                      ops::Orphans::erase);
  EXPECT_NEAR(area(combined(floorless, subtract, drill())), 5e4 - 400 + 8000, 1e-6);
}

TEST(Boolean, ADomeIsASheet) {
  Mesh dome = ops::make_sphere({100, 16, 8});
  ops::erase_polygons(dome,
                      ids_where<PolygonId>(dome.polygon_count(),
                                           [&](PolygonId id) {
                                             return center({dome, id}).y < 0;
                                           }),
                      ops::Orphans::erase);
  const auto result =
      ops::combine(std::array{dome, plain_box({-9, -200, -9}, {9, 200, 9})}, subtract);
  EXPECT_TRUE(result.trimmed_surface);
  EXPECT_THAT(result.sources, testing::Each(testing::Lt(dome.polygon_count())));
}

TEST(Boolean, AShellMayCrossItself) {
  // A bar that goes round three corners, and through its own start.
  const std::vector<Vec2> path{{0, 10}, {50, 10}, {50, 50}, {10, 50}, {10, 0},
                               {20, 0}, {20, 40}, {40, 40}, {40, 20}, {0, 20}};
  Mesh loop = prism(path, 10);
  MeshBuilder builder = MeshBuilder::with_dots_of(loop);
  for (std::size_t id = 2; id < loop.polygon_count(); ++id)
    builder.add_polygon(loop.polygon(PolygonId(id)), {});
  for (int i = 0; i < 4; ++i) {
    builder.add_polygon(dots({10 + i, 11 + i, 18 - i, 19 - i}), {});
    builder.add_polygon(dots({9 - i, 8 - i, 1 + i, i}), {});
  }
  const Mesh slice = combined(plain_box({-9, -9, 2}, {60, 60, 3}), intersect, builder.finish());
  EXPECT_TRUE(is_solid(slice, 40 * 40 - 20 * 20 + 2 * 100));
}

TEST(Boolean, WarpedQuadsAreCutAsTheyFold) {
  Mesh warped = unit_block();
  warped.dots.edit()[0] += Vec3(11, 23, 17);
  const Mesh cutter = plain_box({-50, 40, -50}, {150, 60, 150});
  EXPECT_TRUE(is_solid(combined(warped, subtract, cutter),
                       volume(warped) - volume(combined(warped, intersect, cutter))));
}

TEST(Boolean, UnweldedMeshesAreWelded) {
  Mesh soup;
  const Mesh block = unit_block();
  for (const PolygonId id : block.polygon_ids()) ops::append(soup, ops::extract(block, {}, {id}));
  EXPECT_TRUE(is_solid(combined(soup, unite, plain_box({50, 50, 50}, {150, 150, 150})), 1875e3));
}

TEST(Boolean, ASolidTrimsAnOpenSurface) {
  Mesh sheet = grid(3, 3);
  const Mesh post = plain_box({120, 120, -10}, {180, 250, 10});
  EXPECT_NEAR(area(combined(sheet, subtract, post)), 9e4 - 7800, 1e-6);
  EXPECT_NEAR(area(combined(sheet, intersect, post)), 7800, 1e-6);
  ops::make_two_sided(sheet, ops::all_polygons(sheet));
  EXPECT_NEAR(area(combined(sheet, subtract, post)), 2 * (9e4 - 7800), 1e-6);
}

TEST(Boolean, ATwoSidedFaceHoldsNoVolumeHoweverItFolds) {
  const Mesh leaf =
      mesh_of({{0, 0, 0}, {9, 0, 0}, {9, 9, 9}, {0, 9, 0}}, {{0, 1, 2, 3}, {1, 0, 3, 2}});
  const Mesh part = combined(leaf, subtract, plain_box({4, -1, -1}, {10, 10, 10}));
  EXPECT_EQ(part.polygon_count(), 4);
  EXPECT_NEAR(volume(part), 0, 1e-9);
  EXPECT_THROW(combined(unit_block(), subtract, leaf), ops::NoInside);
}

TEST(Boolean, AnOpenCutterIsRefusedWithItsOpenEdges) {
  try {
    combined(unit_block(), subtract, grid(2, 1));
    ADD_FAILURE();
  } catch (const ops::NoInside& refusal) {
    EXPECT_EQ(refusal.operand, 1);
    EXPECT_EQ(refusal.open_edges,
              (ops::Edges{edge(0, 1), edge(0, 3), edge(1, 2), edge(2, 5), edge(3, 4), edge(4, 5)}));
  }
}

TEST(Boolean, AnObjectThatRoundingWouldSwallowIsRefused) {
  EXPECT_THAT(error_of([] {
                combined(unit_block(), subtract, plain_box({50, 0, 0}, Vec3(1e12)));
              }),
              testing::HasSubstr("too small"));
}

TEST(Boolean, APipeWithFlushEndsHasFourEndPolygons) {
  const Mesh pipe =
      combined(ops::make_cylinder({100, 10, 200}), subtract, ops::make_cylinder({50, 10, 200}));
  EXPECT_EQ(pipe.polygon_count(), 404);
  EXPECT_TRUE(is_solid(pipe, 100 * cos_sin(1.8).y * (100 * 100 - 50 * 50) * 10));
}

TEST(Boolean, NewDotsFollowShapeKeys) {
  Mesh block = unit_block();
  block.edit_shapes() = {block.dots};
  const Mesh holed = combined(block, subtract, plain_box({30, 20, -50}, {70, 60, 150}));
  for (const DotId dot : holed.dot_ids())
    EXPECT_LT(glm::distance(holed.shapes()[0][dot], holed.dots[dot]), 1e-9);
}

TEST(Boolean, StopsWhenCanceled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(ops::combine(std::array{unit_block(), unit_block()}, unite, &progress), Canceled);
}

TEST(Boolean, RandomSolidsStayWatertightAndKeepTheirVolume) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    SolidDice dice(seed, seed % 2 == 0);
    const Mesh a = dice.roll();
    const Mesh b = dice.roll();
    const std::array results{combined(a, unite, b), combined(a, intersect, b),
                             combined(a, subtract, b)};
    for (const Mesh& result : results) ASSERT_TRUE(is_watertight(result));
    EXPECT_NEAR(volume(results[0]) + volume(results[1]), volume(a) + volume(b), 1e-3);
    EXPECT_NEAR(volume(results[1]) + volume(results[2]), volume(a), 1e-3);
  }
}

TEST(Boolean, AHundredOperationsInARowMatchCountedCubes) {
  for (const Vec3 degrees : {Vec3(0), Vec3(17, 31, 47)}) {
    SolidDice dice(5, true);
    std::map<std::array<int, 3>, bool> filled{{{0, 0, 0}, true}};
    Mesh model = turned_by(unit_block(), degrees);
    for (int step = 0; step < 100; ++step) {
      const glm::ivec3 low = dice.steps(4);
      const glm::ivec3 size = 1.0 + dice.steps(3);
      const bool adds = step % 3 != 2;
      for (int i = 0; i < size.x * size.y * size.z; ++i)
        filled[{low.x + i % size.x, low.y + i / size.x % size.y, low.z + i / size.x / size.y}] =
            adds;
      model = combined(model, adds ? unite : subtract,
                       turned_by(plain_box(100 * low, 100 * (low + size)), degrees));
    }
    double cubes = 0;
    double squares = 0;
    for (const auto& [place, is_filled] : filled) {
      for (int side = 0; is_filled && side < 6; ++side) {
        std::array<int, 3> beside = place;
        beside[side / 2] += side % 2 == 0 ? 1 : -1;
        if (!filled.contains(beside) || !filled.at(beside)) ++squares;
      }
      if (is_filled) ++cubes;
    }
    EXPECT_TRUE(is_watertight(model));
    EXPECT_NEAR(volume(model), cubes * 1e6, 1e-3);
    EXPECT_NEAR(area(model), squares * 1e4, 1e-3);
  }
}

}  // namespace
}  // namespace ved::test
