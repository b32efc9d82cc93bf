// Odd meshes under odd cameras. Under the sanitizers, this also finds overruns and bad casts.

#include "pictures.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/render/picking.hpp"

namespace ved::test {
namespace {

/// Any number of corners on any dots, which repeat, coincide, and differ hugely in size.
Scene tangled_scene(Dice& dice) {
  MeshBuilder builder;
  const int dots = 1 + dice.below(120);
  const double size = std::pow(10, dice.between(-9, 12));
  for (int i = 0; i < dots; ++i) {
    builder.add_dot(dice.below(30) == 0 ? dice.vector(1e12)
                                        : glm::round(dice.vector(3)) * size / 3.0);
  }
  for (int polygons = dice.below(60); polygons > 0; --polygons) {
    for (int corners = 1 + dice.below(6); corners > 0; --corners)
      builder.corners.emplace_back(dice.below(dots));
    builder.close_polygon({static_cast<ColorIndex>(dice.below(99) - 40),
                           dice.below(9) == 0 ? Visibility::hidden : Visibility::shown});
  }
  Scene scene = scene_of(builder.finish());
  if (dice.below(3) == 0) scene.objects[0].mirror = Mirror{static_cast<Axis>(dice.below(3))};
  return scene;
}

RenderOptions any_options(Dice& dice, const Selection& selection) {
  RenderOptions options{.mode = static_cast<DrawMode>(dice.below(4)),
                        .sort = static_cast<SortMode>(dice.below(3)),
                        .keep_polygons = true};
  if (dice.below(3) == 0) return options;
  options.overlay = {.selection = selection,
                     .dim_back_faces = dice.below(2) == 0,
                     .edges = true,
                     .dots = true,
                     .covered_dots = true,
                     .normals = true,
                     .scale = dice.between(1, 3),
                     .guides = {{dice.vector(1e12), dice.vector(10), to_pixel({9, 9, 9})}}};
  return options;
}

TEST(Extremes, AUsedFrameDrawsLikeANewOneAndPicksWhatExists) {
  Frame used;
  PreparedScene prepared;
  std::size_t picked = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    Dice dice(seed);
    const Scene scene = tangled_scene(dice);
    const Mesh& mesh = scene.objects[0].mesh;
    const Camera camera{
        .size = seed % 8 == 0 ? Size{1 + dice.below(9), 1 + dice.below(70)} : Size{61, 67},
        .rotation = seed % 3 == 0 ? Mat3(1) : dice.rotation(),
        .distance = (glm::length(mesh.dots[0]) + 1e-9) * std::pow(10, dice.between(-3, 2)),
        .focal = std::pow(10, dice.between(0, 3)),
        .projection = static_cast<Projection>(dice.below(2))};
    prepared.update(scene);
    draw(prepared, camera, {.keep_polygons = true}, used);
    const Picker picker(prepared, used);
    const Selection selection =
        picker.in_box({{0, 0}, {61, 67}}, static_cast<SelectMode>(dice.below(4)),
                      static_cast<Reach>(dice.below(2)));
    picked += selection.size();

    const RenderOptions options = any_options(dice, selection);
    draw(prepared, camera, options, used);
    ASSERT_TRUE(used.image == draw(scene, camera, options)) << seed;
    if (const auto polygon = picker.polygon_near({30, 30}, 2)) {
      ASSERT_LT(polygon->element, mesh.polygon_count());
      ASSERT_FALSE(mesh.styles[polygon->element].hidden());
    }
    if (const auto dot = picker.dot_near({30, 30}, 20, Reach::visible)) {
      ASSERT_LT(glm::distance(camera.project(dot->point).value(), Vec2(30)), 20.01);
      const Vec3 stored = mesh.dots[dot->element];
      ASSERT_EQ(dot->point, dot->occurrence != first_occurrence
                                ? scene.objects[0].mirror.value().reflect(stored)
                                : stored);
    }
  }
  EXPECT_GT(picked, 1000U);
}

TEST(Extremes, ManyPolygonsInOnePlaceShowTheLast) {
  const Drawn drawn(scene_of(joined(std::vector<Mesh>(2000, square(5, 0, 2)))),
                    flat_camera({16, 16}));
  EXPECT_EQ(drawn.polygon_at(8, 8), 1999);
}

TEST(Extremes, ALongWarpedPolygonFoldsAsItsTriangles) {
  constexpr int corners = 5000;
  std::vector<Vec3> dots;
  std::vector<std::vector<int>> whole(1);
  for (int i = 0; i < corners; ++i) {
    dots.emplace_back(cos_sin(360.0 * i / corners) * 300.0, 80 * cos_sin(720.0 * i / corners).x);
    whole[0].push_back(i);
  }
  std::vector<std::vector<int>> fan;
  for (int i = 2; i < corners; ++i) fan.push_back({0, i - 1, i});
  const Camera camera = classic_camera({160, 120}, rotation_xyz({20, 10, 0}));
  EXPECT_EQ(draw(scene_of(mesh_of(dots, whole)), camera, {.shading = false}),
            draw(scene_of(mesh_of(dots, fan)), camera, {.shading = false}));
}

TEST(Extremes, ACameraWithoutALensIsRefused) {
  EXPECT_THROW(draw(Scene{}, Camera{.focal = 0}), std::runtime_error);
  EXPECT_THROW(draw(Scene{}, Camera{.size = {max_frame_side + 1, 1}}), std::runtime_error);
}

}  // namespace
}  // namespace ved::test
