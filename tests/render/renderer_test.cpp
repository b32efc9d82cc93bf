#include <glm/matrix.hpp>

#include "pictures.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/render/painter_order.hpp"

namespace ved::test {
namespace {

Mesh turned_mesh(Mesh mesh, const Mat3& turn) {
  for (Vec3& dot : mesh.dots.edit()) dot = turn * dot;
  return mesh;
}

TEST(Shading, FollowsTheLightFromAmbientToItsMaximum) {
  // A quad and a pentagon take different ways through the renderer.
  const Mesh pentagon =
      mesh_of({{-9, -9, 0}, {9, -9, 0}, {9, 9, 0}, {0, 12, 0}, {-9, 9, 0}}, {{0, 1, 2, 3, 4}}, 0);
  for (const Mesh& mesh : {square(9, 0, 0), pentagon}) {
    Scene scene = scene_of(turned_mesh(mesh, rotation_xyz({0, 60, 0})));
    scene.palette.ramps = {{{200, 100, 240}, {0, 20, 40}}};
    const auto middle = [&](bool shading = true) {
      return rgb_of(draw(scene, flat_camera({8, 8}), {.shading = shading}).at(4, 4));
    };
    scene.light = {.ambient = 0.2};  // 0.2 + 0.8 cos 60 = 0.6
    EXPECT_EQ(middle(), (Rgb{120, 68, 160}));
    scene.light.maximum = 0.5;
    EXPECT_EQ(middle(), (Rgb{60, 44, 100}));
    scene.light = {.direction = {-5, 0, 0}, .ambient = 0.2};
    EXPECT_EQ(middle(), (Rgb{40, 36, 80}));
    EXPECT_EQ(middle(false), (Rgb{200, 100, 240}));
  }
}

TEST(Shading, WrapsColorsAroundThePalette) {
  EXPECT_EQ(draw(scene_of(square(9, 0, 200)), flat_camera({8, 8})).at(4, 4), plain_color(8));
  EXPECT_EQ(draw(scene_of(square(9, 0, -1)), flat_camera({8, 8})).at(4, 4), plain_color(15));
}

TEST(Renderer, FillsTheConcavePolygonByItsOwnAreaAndSide) {
  Camera camera = flat_camera({100, 100}, 20);
  EXPECT_EQ(covered(draw(scene_of(concave_polygon()), camera)), 3U * 20 * 20);
  camera.rotation = view_rotation(Side::back);
  EXPECT_EQ(covered(draw(scene_of(concave_polygon()), camera)), 0U);
}

TEST(Renderer, FoldsTheWarpedQuadAboutItsFirstCorner) {
  const Mesh triangles = mesh_of(warped_quad().dots.to_vector(), {{0, 1, 2}, {0, 2, 3}});
  Dice dice(2);
  std::size_t pixels = 0;
  for (int view = 0; view < 20; ++view) {
    const Camera camera{.size = {64, 64}, .rotation = dice.rotation(), .distance = 5, .focal = 80};
    const Image image = draw(scene_of(warped_quad()), camera);
    EXPECT_EQ(image, draw(scene_of(triangles), camera));
    pixels += covered(image);
  }
  EXPECT_GT(pixels, 1000U);
}

TEST(Renderer, ShowsTheLaterOfTwoPolygonsInOnePlane) {
  Dice dice(3);
  const Mesh hexagon =
      mesh_of({{-90, -90, 0}, {0, -95, 0}, {90, -90, 0}, {90, 90, 0}, {0, 95, 0}, {-90, 90, 0}},
              {{0, 1, 2, 3, 4, 5}}, 2);
  for (int view = 0; view < 40; ++view) {
    const Mat3 slant = dice.rotation();
    const Mesh wall = turned_mesh(view % 2 == 0 ? square(4000, 0, 2) : hexagon, slant);
    const Mesh decal = turned_mesh(square(60, 0, 3), slant);
    Camera camera = view % 4 < 2 ? Camera{.size = {64, 64}, .distance = 300, .focal = 120}
                                 : flat_camera({64, 64}, 0.4);
    camera.rotation =
        rotation_xyz({dice.between(-75, 75), dice.between(-60, 60), 0}) * glm::transpose(slant);
    const auto decal_pixels = [&](const Mesh& mesh) {
      return count_of(draw(scene_of(mesh), camera, {.shading = false}), plain_color(3));
    };
    EXPECT_EQ(decal_pixels(joined({wall, decal})), decal_pixels(decal)) << view;
    EXPECT_EQ(decal_pixels(joined({decal, wall})), 0U) << view;
  }
}

TEST(Renderer, SkipsNoObjectThatLiesOnOrPeeksPastAnother) {
  Scene scene = scene_of(square(20, 0, 2));
  scene.objects.push_back({.mesh = square(5, 0, 3)});
  scene.objects.push_back({.mesh = square(21, -50, 4)});
  const Image image = draw(scene, flat_camera({64, 64}));
  EXPECT_EQ(count_of(image, plain_color(3)), 10U * 10);
  EXPECT_EQ(count_of(image, plain_color(4)), 42U * 42 - 40 * 40);
}

TEST(Renderer, KeepsAThinGapBetweenPolygons) {
  const Scene scene = scene_of(joined({square(200, 0.1, 3), square(200, 0, 2)}));
  EXPECT_EQ(
      count_of(draw(scene, classic_camera({320, 240}, rotation_xyz({0, 0, 20}))), plain_color(2)),
      0U);
}

TEST(Renderer, SortsByDepthByMeanDepthOrAsListed) {
  // The slanted square pierces the level one, and its center is behind it.
  const Mesh slanted = turned_mesh(square(20, 0, 3), rotation_xyz({0, 45, 0}));
  const Scene scene = scene_of(joined({square(20, 2, 2), slanted}));
  const auto left_and_right = [&](SortMode sort) {
    const Drawn drawn(scene, flat_camera({64, 64}), {.sort = sort});
    return std::pair(drawn.polygon_at(22, 32), drawn.polygon_at(42, 32));
  };
  EXPECT_EQ(left_and_right(SortMode::depth), std::pair(1, 0));
  EXPECT_EQ(left_and_right(SortMode::painter), std::pair(0, 0));
  EXPECT_EQ(left_and_right(SortMode::listed), std::pair(1, 1));
}

TEST(Renderer, PaintsInThePublishedOrder) {
  Scene scene = scene_of(joined({torus(12, 8), box({-500, -50, -50}, {500, 50, 50})}));
  const Mesh& mesh = scene.objects[0].mesh;
  const Camera camera = classic_camera({120, 90}, rotation_xyz({50, 20, 0}));
  MeshBuilder sorted = MeshBuilder::with_dots_of(mesh);
  double last_z = -1e9;
  for (const PaintedPolygon& painted : painter_order(scene, camera)) {
    const PolygonId id = painted.polygon.element;
    EXPECT_NEAR(painted.z, camera.to_view(center(Outline(mesh, id))).z, 1e-9);
    EXPECT_GE(painted.z, std::exchange(last_z, painted.z));
    sorted.add_polygon(mesh.polygon(id), mesh.styles[id]);
  }
  const Image painted = draw(scene, camera, {.sort = SortMode::painter});
  EXPECT_EQ(painted, draw(scene_of(sorted.finish()), camera, {.sort = SortMode::listed}));
  EXPECT_NE(painted, draw(scene, camera));
}

TEST(Renderer, DrawsTheSameAtAnySizeAndPlace) {
  const Camera camera = classic_camera({160, 120}, rotation_xyz({20, 30, 0}));
  const Image expected = draw(scene_of(manual_cube()), camera);
  for (const auto& [scale, offset] : {std::pair(1.0, 9e11), {0x1p-40, 0.0}, {0x1p30, 0.0}}) {
    Camera moved = camera;
    moved.target = Vec3(offset);
    moved.distance *= scale;
    EXPECT_EQ(draw(scene_of(box(Vec3(offset - 200 * scale), Vec3(offset + 200 * scale))), moved),
              expected)
        << scale;
  }
}

TEST(Renderer, LeavesOutWhatIsHidden) {
  Scene scene = scene_of(joined({square(10, 0, 2), square(20, 5, 3)}));
  scene.objects[0].mesh.styles.edit()[1].visibility = Visibility::hidden;
  scene.objects.push_back({.mesh = square(25, 9, 4), .hidden = true});
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::outline, DrawMode::solid}) {
    EXPECT_EQ(draw(scene, flat_camera({64, 64}), {.mode = mode}),
              draw(scene_of(square(10, 0, 2)), flat_camera({64, 64}), {.mode = mode}));
  }
}

TEST(Renderer, DrawsALiveMirrorLikeTheWholeMesh) {
  Scene scene = scene_of(box({30, -100, -150}, {230, 100, 50}));
  scene.objects[0].mesh.dots.edit()[7].y = 170;
  scene.objects[0].mirror = Mirror{Axis::x, 30};
  const Scene whole = scene_of(baked_mesh(scene.objects[0]));
  Dice dice(4);
  for (int view = 0; view < 12; ++view) {
    const Camera camera = classic_camera({160, 120}, dice.rotation());
    const RenderOptions options{.sort = view % 2 == 0 ? SortMode::depth : SortMode::painter};
    EXPECT_EQ(draw(scene, camera, options), draw(whole, camera, options)) << view;
  }
  EXPECT_EQ(Drawn(scene, flat_camera({64, 64}, 0.1)).polygon_at(25, 34), 1);
}

TEST(Modes, ShowDotsAllEdgesOrFrontEdges) {
  const Camera camera = classic_camera({320, 240});
  const Vec3 near_edge(200, 0, 200);
  const Vec3 far_edge(200, 0, -200);
  const Drawn dots(scene_of(manual_cube()), camera, {.mode = DrawMode::dots});
  EXPECT_EQ(covered(dots.frame.image), 8U * 4);
  EXPECT_NE(dots.pixel_at(Vec3(-200)), black);
  const Drawn wire(scene_of(manual_cube()), camera, {.mode = DrawMode::wire});
  EXPECT_EQ(wire.pixel_at(near_edge), plain_color(2));
  EXPECT_NE(wire.pixel_at(far_edge), black);
  EXPECT_EQ(wire.pixel_at(Vec3(0)), black);
  const Drawn outline(scene_of(manual_cube()), camera, {.mode = DrawMode::outline});
  EXPECT_EQ(count_of(outline.frame.image, plain_color(2)), 4U * 125);
  EXPECT_EQ(covered(outline.frame.image), 4U * 125);
}

TEST(Modes, LeaveNoGapInTheWiresOfAFineModel) {
  const Mesh mesh = torus(120, 40);
  Camera camera = flat_camera({200, 200}, 0.22);
  camera.target = {0.37, 0.41, 0};
  const Drawn wire(scene_of(mesh), camera, {.mode = DrawMode::wire});
  for (const PolygonId id : mesh.polygon_ids()) {
    const Outline quad(mesh, id);
    ASSERT_NE(wire.pixel_at(quad[0]), black);
    const glm::ivec2 at(*wire.frame.camera.project((quad[0] + quad[1]) / 2.0));
    int inked = 0;
    for (int i = 0; i < 9; ++i)
      inked += wire.frame.image.at(at.x + i % 3 - 1, at.y + i / 3 - 1) != black ? 1 : 0;
    ASSERT_GE(inked, 2);
  }
}

TEST(Modes, AllDrawLinesAndPoints) {
  const Scene scene =
      scene_of(mesh_of({{-20.2, 5.2, 0}, {20.2, 5.2, 0}, {0.2, -10.2, 0}}, {{0, 1}, {2}}, 3));
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::outline, DrawMode::solid}) {
    const Drawn drawn(scene, flat_camera({64, 64}), {.mode = mode});
    for (int x = -20; x < 20; ++x) EXPECT_EQ(drawn.pixel_at({x, 5.2, 0}), plain_color(3));
    EXPECT_EQ(drawn.pixel_at({0.2, -10.2, 0}), plain_color(3));
    EXPECT_NEAR(covered(drawn.frame.image), 42 + 9, 6);
  }
}

TEST(Modes, ShowALineOnAFaceButNotBehindIt) {
  for (const double z : {0, -20}) {
    const Mesh line = mesh_of({{-10, -7, z}, {10, 8, z}}, {{0, 1}}, 3);
    Camera camera = flat_camera({64, 64});
    camera.rotation = rotation_xyz({30, 30, 0});
    const std::size_t alone = covered(draw(scene_of(line), camera));
    EXPECT_EQ(count_of(draw(scene_of(joined({line, square(90, 0, 2)})), camera), plain_color(3)),
              z == 0 ? alone : 0);
  }
}

TEST(Modes, KeepWiresLegibleOnTheirOwnColor) {
  for (const Rgb color : {Rgb{0, 0, 0}, Rgb{255, 255, 255}}) {
    Scene scene = scene_of(square(10.2, 0, 0));
    scene.palette.ramps = {{color, {}}};
    const Drawn drawn(scene, flat_camera({32, 32}),
                      {.mode = DrawMode::wire, .background = to_pixel(color)});
    EXPECT_GT(std::abs(rgb_of(drawn.pixel_at({10.2, 0, 0})).g - color.g), 60);
  }
}

}  // namespace
}  // namespace ved::test
