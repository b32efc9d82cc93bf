#include "ved/render/picking.hpp"

#include <set>

#include "pictures.hpp"

namespace ved::test {
namespace {

struct Picking : Drawn {
  using Drawn::Drawn;
  Vec2 at(const Vec3& point) const { return frame.camera.project(point).value(); }
  Picker picker{prepared, frame};
};

DotRef dot_ref(int dot) { return {first_object, DotId(dot)}; }
EdgeRef edge_ref(int a, int b) { return {first_object, {DotId(a), DotId(b)}}; }
PolygonRef polygon_ref(int polygon) { return {first_object, PolygonId(polygon)}; }

TEST(Picking, AHitHasItsPointAndNormal) {
  Scene scene = scene_of(box({100, -50, -50}, {200, 50, 50}));
  scene.objects[0].mirror = Mirror{};
  const PreparedScene prepared(scene);
  Frame frame;
  draw(prepared, classic_camera({640, 480}), {.keep_polygons = true}, frame);
  const Picker picker(prepared, frame);
  const auto expect_hit = [](const auto& hit, const Vec3& point, const Vec3& normal) {
    EXPECT_LT(glm::distance(hit.value().point, point), 1e-9);
    EXPECT_LT(glm::distance(hit.value().normal, glm::normalize(normal)), 1e-9);
  };
  const auto at = [&](const Vec3& point) { return frame.camera.project(point).value(); };
  expect_hit(picker.polygon_near(at({150, 10, 50}), 0), {150, 10, 50}, {0, 0, 1});
  expect_hit(picker.polygon_near(at({-100, 10, 5}), 0), {-100, 10, 5}, {1, 0, 0});
  expect_hit(picker.edge_near(at({130, 50, 50}), 3, Reach::visible), {130, 50, 50}, {0, 1, 1});
  expect_hit(picker.dot_near(at({200, 50, 50}) + 1.0, 3, Reach::visible), {200, 50, 50}, {1, 1, 1});
}

TEST(Picker, FindsDotsWithinTheRadiusUnlessCovered) {
  const Picking cube(scene_of(manual_cube()), classic_camera({320, 240}));
  EXPECT_EQ(cube.picker.dot_near(cube.at(Vec3(200)) + Vec2(3, 4), 5.1, Reach::visible), dot_ref(7));
  EXPECT_FALSE(cube.picker.dot_near(cube.at(Vec3(200)) + Vec2(3, 4), 4.9, Reach::visible));
  EXPECT_FALSE(cube.picker.dot_near(cube.at(Vec3(-200)), 8, Reach::visible));
  EXPECT_EQ(cube.picker.dot_near(cube.at(Vec3(-200)), 8, Reach::through), dot_ref(1));
  const Picking wire(scene_of(manual_cube()), classic_camera({320, 240}), {.mode = DrawMode::wire});
  EXPECT_EQ(wire.picker.dot_near(wire.at(Vec3(-200)), 8, Reach::visible), dot_ref(1));
}

TEST(Picker, PrefersTheNearerOfElementsInLine) {
  for (const Side side : {Side::front, Side::back}) {
    Camera camera = flat_camera({100, 100}, 0.2);
    camera.rotation = view_rotation(side);
    const Picking cube(scene_of(manual_cube()), camera);
    EXPECT_EQ(cube.picker.dot_near(cube.at(Vec3(200)) + 1.0, 5, Reach::through),
              dot_ref(side == Side::front ? 7 : 3));
    EXPECT_EQ(cube.picker.edge_near(cube.at({200, 0, 0}) + 1.0, 5, Reach::through),
              side == Side::front ? edge_ref(6, 7) : edge_ref(2, 3));
  }
}

TEST(Picker, ReachesTheBottomOfASteepPit) {
  const Mesh pit = mesh_of({{-9, -9, 0}, {9, -9, 0}, {9, 9, 0}, {-9, 9, 0}, {0, 0, -500}},
                           {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}});
  const Picking picking(scene_of(pit), flat_camera({64, 64}));
  EXPECT_EQ(picking.picker.dot_near({32, 32}, 3, Reach::visible), dot_ref(4));
  EXPECT_EQ(picking.picker.edge_near({37, 27}, 1, Reach::visible), edge_ref(2, 4));
}

TEST(Picker, FindsADotInTheCornerOfALargeFrame) {
  const Picking picking(scene_of(mesh_of({{1915, -1075, 0}}, {})), flat_camera({3840, 2160}),
                        {.mode = DrawMode::dots});
  EXPECT_EQ(picking.picker.dot_near({3835, 2155}, 0.1, Reach::visible), dot_ref(0));
}

TEST(Picker, FindsAnEdgeThatPassesTheEye) {
  const Picking picking(scene_of(mesh_of({{10, 0, -100}, {10, 0, 5000}}, {{0, 1}})),
                        classic_camera({320, 240}));
  EXPECT_EQ(picking.picker.edge_near({300, 121}, 2, Reach::visible), edge_ref(0, 1));
  EXPECT_EQ(
      picking.picker.in_box({{-1e9, -1e9}, {1e9, 1e9}}, SelectMode::dots, Reach::through).size(),
      1U);
}

TEST(Picker, FindsLinesBeforeFacesInEveryMode) {
  const Mesh lines =
      mesh_of({{-9, 0, 1}, {9, 0, 1}, {-9, 12, -30}, {9, 12, -30}}, {{0, 1}, {2, 3}});
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::outline, DrawMode::solid}) {
    const Picking picking(scene_of(joined({square(20, 0, 2), lines})), flat_camera({64, 64}),
                          {.mode = mode});
    EXPECT_EQ(picking.picker.polygon_near({32, 35}, 4), polygon_ref(1));
    EXPECT_EQ(picking.picker.polygon_near({32, 45}, 4), polygon_ref(0));
    EXPECT_EQ(picking.picker.polygon_near({32, 20}, 4),
              polygon_ref(mode == DrawMode::solid ? 0 : 2));
    EXPECT_FALSE(picking.picker.polygon_near({2, 2}, 4));
    EXPECT_FALSE(picking.picker.polygon_near({-1e9, 32}, 4));
  }
}

TEST(Picker, FollowsTheFoldOfAWarpedQuad) {
  // Over (0.5, 0.5), the fold from corner 0 is at height 0.5, and the other one would be at 0.
  const Mesh sheet =
      mesh_of({{0, 0, 0.25}, {1, 0, 0.25}, {1, 1, 0.25}, {0, 1, 0.25}}, {{0, 1, 2, 3}});
  const Picking picking(scene_of(joined({warped_quad(), sheet})), flat_camera({100, 100}, 40));
  EXPECT_EQ(picking.picker.polygon_near(picking.at({0.5, 0.5, 0}), 0), polygon_ref(0));
  EXPECT_EQ(picking.picker.polygon_near(picking.at({0.8, 0.1, 0}), 0), polygon_ref(1));
}

TEST(Picker, SelectsInABox) {
  const Picking cube(scene_of(manual_cube()), classic_camera({320, 240}));
  const ScreenBox right_half{{150, 0}, {320, 240}};
  const auto count = [&](SelectMode mode, Reach reach) {
    return cube.picker.in_box(right_half, mode, reach).size();
  };
  EXPECT_EQ(
      cube.picker.in_box(right_half, SelectMode::dots, Reach::visible).parts[first_object].dots,
      (SharedArray<DotId>{DotId(6), DotId(7)}));
  EXPECT_EQ(count(SelectMode::dots, Reach::through), 4U);
  EXPECT_EQ(count(SelectMode::edges, Reach::visible), 1U);
  EXPECT_EQ(count(SelectMode::edges, Reach::through), 4U);
  EXPECT_EQ(count(SelectMode::polygons, Reach::visible), 1U);
  EXPECT_EQ(count(SelectMode::polygons, Reach::through), 5U);
  EXPECT_EQ(count(SelectMode::objects, Reach::visible), 1U);
  EXPECT_TRUE(cube.picker.in_box({{0, 0}, {20, 20}}, SelectMode::objects, Reach::through).empty());
}

TEST(Picker, SelectsTheFrontOfAFineModel) {
  const Mesh mesh = torus(200, 100);
  const Picking picking(scene_of(mesh), flat_camera({400, 400}, 0.45));
  const Selection front =
      picking.picker.in_box({{0, 0}, {400, 400}}, SelectMode::dots, Reach::visible);
  for (const DotId dot : mesh.dot_ids()) {
    if (std::abs(mesh.dots[dot].z) < 50) continue;
    ASSERT_EQ(front.contains(DotRef{first_object, dot}), mesh.dots[dot].z > 0) << dot;
  }
}

TEST(Picker, NeverFindsHiddenElements) {
  Scene scene = scene_of(joined({square(10, 0, 2), square(20, 5, 3)}));
  scene.objects[0].mesh.styles.edit()[1].visibility = Visibility::hidden;
  const Picking picking(scene, flat_camera({64, 64}));
  EXPECT_FALSE(picking.picker.dot_near({12, 12}, 4, Reach::through));
  EXPECT_FALSE(picking.picker.edge_near({12, 32}, 4, Reach::through));
  EXPECT_EQ(picking.picker.polygon_near({32, 32}, 4), polygon_ref(0));
}

TEST(Picker, SpreadsOneDotPerSquare) {
  const Mesh mesh = torus(100, 50);
  const Picking picking(scene_of(mesh), classic_camera({320, 240}));
  std::set<std::pair<int, int>> squares;
  for (const Vec3& dot : mesh.dots)
    squares.emplace(picking.at(dot).x / 23.7, picking.at(dot).y / 23.7);
  for (const ScreenDot& dot : picking.picker.spread_dots(23.7, Reach::through)) {
    EXPECT_LT(glm::distance(dot.pixel, picking.at(mesh.dots[dot.dot.element])), 1e-3);
    EXPECT_EQ(
        squares.erase({static_cast<int>(dot.pixel.x / 23.7), static_cast<int>(dot.pixel.y / 23.7)}),
        1U);
  }
  EXPECT_TRUE(squares.empty());
  EXPECT_EQ(Picking(scene_of(manual_cube()), classic_camera({320, 240}))
                .picker.spread_dots(10, Reach::visible)
                .size(),
            4U);
}

}  // namespace
}  // namespace ved::test
