// A picture depends on the scene alone: not on threads, instruction sets or earlier frames.

#include <hwy/targets.h>

#include "pictures.hpp"

namespace ved::test {
namespace {

/// Fine and coarse parts, overlaps in one plane, an n-gon, a line, loose dots and a mirror.
Scene busy_scene() {
  Scene scene = scene_of(torus(150, 60));
  Dice dice(5);
  for (Style& style : scene.objects[0].mesh.styles.edit())
    style.color = static_cast<ColorIndex>(dice.below(16));
  Mesh big_l = concave_polygon();
  for (Vec3& dot : big_l.dots.edit()) dot *= 250;
  const Mesh strays = mesh_of({{-500, 0, 300}, {500, 99, -300}, {0, 450, 0}}, {{0, 1}});
  scene.objects.push_back({.mesh = joined({big_l, square(300, 0, 3), square(200, 1e-3, 4),
                                           square(100, 2e-3, 5), strays})});
  scene.objects.push_back({.mesh = box({0, -90, -900}, {200, 90, 900}), .mirror = Mirror{}});
  return scene;
}

std::vector<Image> pictures_of(const PreparedScene& scene, int threads) {
  std::vector<RenderOptions> variants{
      {}, {.sort = SortMode::painter}, {.mode = DrawMode::wire}, {.mode = DrawMode::dots}};
  Overlay overlay{.edges = true,
                  .dots = true,
                  .normals = true,
                  .guides = {{{-900, 0, 0}, {900, 50, 0}, to_pixel({255, 0, 0}, 99)}}};
  overlay.selection.add_object(first_object);
  variants.push_back({.background = 0, .overlay = overlay});
  overlay.selection.set(first_object,
                        selected_edges(scene.scene(), overlay.selection, first_object));
  variants.push_back({.overlay = overlay});
  variants.push_back({.mode = DrawMode::outline, .overlay = overlay});
  std::vector<Image> pictures;
  Dice dice(6);
  Frame frame;
  for (RenderOptions& options : variants) {
    options.threads = threads;
    for (const double distance : {1024, 500}) {
      draw(scene,
           {.size = {203, 150}, .rotation = dice.rotation(), .distance = distance, .focal = 170},
           options, frame);
      pictures.push_back(frame.image);
    }
  }
  return pictures;
}

TEST(Sameness, ForAnyNumberOfThreads) {
  const PreparedScene scene(busy_scene());
  const std::vector<Image> expected = pictures_of(scene, 1);
  for (const int threads : {2, 3, 0})
    EXPECT_TRUE(pictures_of(scene, threads) == expected) << threads;
}

TEST(Sameness, ForEveryInstructionSet) {
  const PreparedScene scene(busy_scene());
  const std::vector<Image> expected = pictures_of(scene, 0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    const std::vector<Image> pictures = pictures_of(scene, 0);
    for (std::size_t i = 0; i < pictures.size(); ++i)
      EXPECT_TRUE(pictures[i] == expected[i]) << hwy::TargetName(target) << ' ' << i;
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Sameness, AfterAnyUpdateAsWhenPreparedAfresh) {
  Scene scene = busy_scene();
  const auto mesh = [&]() -> Mesh& { return scene.objects[0].mesh; };
  const std::vector<std::function<void()>> edits{
      [&] {
        mesh().dots.edit()[4000] = {0, 480, 400};
      },
      [&] {
        for (Vec3& dot : mesh().dots.edit()) dot.x *= 0.7;
      },
      [&] { std::fill_n(mesh().styles.edit().begin(), 3000, Style{20}); },
      [&] { scene.palette.ramps.edit().resize(7); },
      [&] {
        std::fill_n(mesh().styles.edit().begin(), 900, Style{1, Visibility::hidden});
      },
      [&] { scene.objects[2].mirror.reset(); },
      [&] {
        scene.objects[0].mirror = Mirror{Axis::z, 100};
      },
      [&] { scene.objects[1].hidden = true; },
      [&] {
        scene.objects = {scene.objects[1], scene.objects[2]};
      },
      [&] {
        scene.objects.push_back(scene.objects[1]);
        scene.objects[2].mesh.dots.edit()[0].y = 400;
      },
      [&] { scene.objects[1].mesh = torus(9, 5); },
      [&] { scene.objects = {}; }};
  const Camera camera = classic_camera({160, 120}, rotation_xyz({25, 35, 0}));
  PreparedScene prepared(scene);
  Frame frame;
  draw(prepared, camera, {.keep_polygons = true}, frame);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const Image before = frame.image;
    edits[i]();
    prepared.update(scene);
    draw(prepared, camera, {.keep_polygons = true}, frame);
    const Drawn fresh(scene, camera);
    EXPECT_TRUE(frame.image == fresh.frame.image) << i;
    EXPECT_FALSE(frame.image == before) << i;
    for (int at = 0; at < 160 * 120; at += 7) {
      ASSERT_EQ(frame.polygon_at(at % 160, at / 160), fresh.frame.polygon_at(at % 160, at / 160))
          << i;
    }
  }
}

}  // namespace
}  // namespace ved::test
