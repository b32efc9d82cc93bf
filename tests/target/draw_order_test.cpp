#include "ved/target/draw_order.hpp"

#include <random>

#include "target/target_support.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp.hpp"
#include "ved/render/renderer.hpp"

namespace ved::test {
namespace {

/// Over seeded views, how many pixels the listed order of `ordered_for(eye)` gets wrong.
int wrong_pixels(const Scene& scene, const std::function<Scene(const Vec3&)>& ordered_for) {
  std::mt19937 random(5);
  int wrong = 0;
  for (int view = 0; view < 24; ++view) {
    const Camera camera = classic_camera({160, 120}, rotation_xyz(random_point(random, 360)));
    const Scene ordered = ordered_for(camera.backward() * camera.distance);
    wrong += differences_off_edges(draw(scene, camera),
                                   draw(ordered, camera, {.sort = SortMode::listed}), 1);
  }
  return wrong;
}

int wrong_pixels_as_listed(const Scene& scene) {
  return wrong_pixels(scene, [&](const Vec3&) { return scene; });
}

TEST(BspOrder, MatchesTheDepthBuffer) {
  for (const Scene& scene : {checkered_torus(16, 8), crossed_boxes()}) {
    const ops::BspTree tree = ops::build_bsp(merged_mesh(scene));
    const auto in_tree_order = [&](const Vec3& eye) {
      MeshBuilder builder = MeshBuilder::with_dots_of(tree.mesh);
      for (const PolygonId id : ops::far_to_near(tree, eye))
        builder.add_polygon(tree.mesh.polygon(id), tree.mesh.styles[id]);
      return scene_of(builder.finish());
    };
    EXPECT_EQ(wrong_pixels(scene, in_tree_order), 0);
    EXPECT_GT(wrong_pixels_as_listed(scene), 100);
  }
}

TEST(DrawOrder, ACubeIsConvexEvenTurnedAndRounded) {
  Mesh rounded = rotated(manual_cube(), {10, 20, 30});
  for (Vec3& dot : rounded.dots.edit()) dot = glm::round(dot);
  for (const Scene& scene : {scene_of(manual_cube()), scene_of(rounded), Scene()}) {
    const DrawOrder analysis = analyze_draw_order(scene);
    EXPECT_EQ(analysis.verdict, Verdict::convex);
    EXPECT_THAT(analysis.wrong_polygons, testing::IsEmpty());
  }
}

TEST(DrawOrder, ARingHasAFixedOrder) {
  // The wall of its hole covers nothing, and the rest is its convex hull.
  const Scene scene = checkered_torus(16, 3);
  const DrawOrder analysis = analyze_draw_order(scene);
  ASSERT_EQ(analysis.verdict, Verdict::fixed_order);
  EXPECT_TRUE(analysis.proved);
  EXPECT_FALSE(analysis.in_order);
  const Scene ordered = with_draw_order(scene, analysis);
  EXPECT_EQ(wrong_pixels_as_listed(ordered), 0);
  EXPECT_TRUE(analyze_draw_order(ordered).in_order);
}

TEST(DrawOrder, AnOrderAcrossObjectsJoinsThem) {
  Scene scene = scene_of(box({50, -100, -100}, {300, 100, 100}));
  scene.objects[0].mirror = Mirror();
  const DrawOrder analysis = analyze_draw_order(scene);
  ASSERT_EQ(analysis.verdict, Verdict::fixed_order);
  EXPECT_TRUE(analysis.joins_objects);
  EXPECT_GT(wrong_pixels_as_listed(scene), 0);
  EXPECT_EQ(wrong_pixels_as_listed(with_draw_order(scene, analysis)), 0);
}

TEST(DrawOrder, CrossedBoxesNeedATreeAndSortWrongly) {
  const Scene scene = crossed_boxes();
  const DrawOrder analysis = analyze_draw_order(scene);
  EXPECT_EQ(analysis.verdict, Verdict::needs_bsp);
  EXPECT_TRUE(analysis.proved);
  EXPECT_GT(analysis.bsp_splits, 0U);
  EXPECT_THAT(analysis.wrong_polygons, testing::Contains(PolygonRef{ObjectId(1), PolygonId(0)}));
  const Camera& worst = analysis.worst_camera;
  EXPECT_EQ(worst.rotation, rotation_xyz(analysis.worst_degrees));
  EXPECT_GT(
      differences_off_edges(draw(scene, worst), draw(scene, worst, {.sort = SortMode::painter}), 1),
      100);
  EXPECT_THAT(error_of([&] { with_draw_order(scene, analysis); }), HasSubstr("needs a BSP tree"));
}

TEST(DrawOrder, FacesThatCrossOutOfSightDoNoHarm) {
  Scene scene{.objects = {{"Case", box(Vec3(-350), Vec3(350))}}};
  const Scene inside = crossed_boxes();
  for (const Object& object : inside.objects) scene.objects.push_back(object);
  const DrawOrder analysis = analyze_draw_order(scene);
  ASSERT_EQ(analysis.verdict, Verdict::fixed_order);
  EXPECT_EQ(wrong_pixels_as_listed(with_draw_order(scene, analysis)), 0);
}

TEST(DrawOrder, AnOrderThatOnlyFitsTheViewsTriedIsNoFixedOrder) {
  // Like any torus, it has faces in its hole that cover each other. Few pixels show each pair.
  EXPECT_EQ(analyze_draw_order(scene_of(torus(64, 48))).verdict, Verdict::needs_bsp);
}

TEST(DrawOrder, ADecalComesAfterItsFaceHoweverThinlyRaised) {
  const Mesh decal = mesh_of({{0, 0, 200.1}, {150, 0, 200.1}, {0, 150, 200.1}}, {{0, 1, 2}}, 9);
  const Scene scene{.objects = {{"Decal", decal}, {"Cube", manual_cube()}}};
  const DrawOrder analysis = analyze_draw_order(scene);
  ASSERT_EQ(analysis.verdict, Verdict::fixed_order);
  EXPECT_EQ(wrong_pixels_as_listed(with_draw_order(scene, analysis)), 0);
}

TEST(DrawOrder, HasALimitAndCanBeCanceled) {
  EXPECT_THAT(error_of([] { analyze_draw_order(scene_of(torus(101, 100))); }),
              HasSubstr("10,000 polygons"));
  Progress progress;
  progress.cancel();
  EXPECT_THROW(analyze_draw_order(crossed_boxes(), &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
