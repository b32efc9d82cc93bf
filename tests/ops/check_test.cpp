#include "ved/ops/check.hpp"

#include "ops/solids.hpp"
#include "ved/ops/mirror.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

Mesh after_first_fix(Mesh mesh) {
  ops::apply_fix(mesh, ops::check(mesh).at(0));
  return mesh;
}

TEST(Check, PassesSoundMeshes) {
  EXPECT_EQ(findings_of(Mesh()), "");
  EXPECT_EQ(findings_of(manual_cube()), "");
  Mesh finned = manual_cube();
  ops::extrude(finned, ops::Edges{edge(4, 7)}, {50});
  EXPECT_EQ(findings_of(finned), "non-manifold-edge open-edge");
  ops::make_two_sided(finned, {PolygonId(6)});
  EXPECT_EQ(findings_of(finned), "");
}

TEST(Check, AnOpenOrConcaveShapeIsOnlyARemark) {
  EXPECT_EQ(findings_of(concave_polygon()), "concave open-edge");
  for (const ops::Finding& finding : ops::check(concave_polygon()))
    EXPECT_EQ(finding.severity, ops::Severity::remark);
  const Mesh split = after_first_fix(concave_polygon());
  EXPECT_EQ(findings_of(split), "open-edge");
  EXPECT_EQ(area(split), 3);
}

TEST(Check, AWarpedQuadIsSplitAsItFolds) {
  EXPECT_EQ(findings_of(warped_quad()), "warped open-edge");
  EXPECT_DOUBLE_EQ(area(after_first_fix(warped_quad())), std::sqrt(2));
}

TEST(Check, FindsABowTieAndAStar) {
  EXPECT_EQ(findings_of(mesh_of({{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2, 3}})),
            "self-crossing open-edge");
  std::vector<Vec3> points;
  points.reserve(5);
  for (int i = 0; i < 5; ++i) points.emplace_back(cos_sin(72.0 * i), 0);
  EXPECT_EQ(findings_of(mesh_of(points, {{0, 2, 4, 1, 3}})), "self-crossing open-edge");
}

TEST(Check, NamesTheOneFlippedFace) {
  Mesh cube = manual_cube();
  ops::flip(cube, {left_face});
  EXPECT_EQ(ops::check(cube).at(0).message, "1 polygon is flipped against its neighbors: 0");
  EXPECT_EQ(after_first_fix(cube), manual_cube());
  ops::flip(cube = manual_cube(), ops::all_polygons(manual_cube()));
  EXPECT_EQ(findings_of(cube), "inside-out");
  EXPECT_EQ(after_first_fix(cube), manual_cube());
}

TEST(Check, FixesRepeatsAndLooseDots) {
  Mesh cube = manual_cube();
  ops::add_polygon(cube, dots({1, 5, 4, 0}), {});
  ops::add_dot(cube, Vec3(200));
  ops::add_dot(cube, Vec3(0));
  EXPECT_EQ(findings_of(cube), "duplicate-polygon duplicate-dot loose-dot");
  EXPECT_EQ(after_first_fix(after_first_fix(after_first_fix(cube))), manual_cube());

  const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_EQ(after_first_fix(mesh_of(corners, {{0, 1, 1, 2}})), mesh_of(corners, {{0, 1, 2}}));
}

TEST(Check, RemovingASliverOpensNoCrack) {
  const Mesh plugged = mesh_of({{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}, {3, 0, 0}},
                               {{0, 2, 1}, {0, 3, 2}, {1, 2, 3}, {0, 4, 1, 3}, {0, 1, 4}});
  EXPECT_EQ(findings_of(plugged), "zero-area");
  EXPECT_TRUE(is_solid(after_first_fix(plugged), 36));
}

TEST(Check, TheSeamOfALiveMirrorIsNotOpen) {
  Object object{.mesh = manual_cube(), .mirror = Mirror{}};
  ops::keep_half(object.mesh, {}, ops::Half::positive);
  EXPECT_EQ(findings_of(object.mesh), "open-edge");
  EXPECT_THAT(ops::check(object), testing::IsEmpty());
}

TEST(Check, CanBeCanceled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(ops::check(manual_cube(), &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
