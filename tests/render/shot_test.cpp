#include "ved/render/shot.hpp"

#include "pictures.hpp"
#include "support/sandbox.hpp"

namespace ved::test {
namespace {

Bounds on_screen(const Mesh& mesh, const Camera& camera) {
  Bounds seen;
  for (const Vec3& dot : mesh.dots) seen.add(Vec3(camera.project(dot).value(), 0));
  return seen;
}

TEST(Shot, FramesAModelOfAnySizeAndPlace) {
  Dice dice(8);
  for (int i = 0; i < 30; ++i) {
    const double size = std::pow(10, dice.between(-4, 9));
    const Vec3 corner = dice.vector(size * 100);
    const Mesh mesh = box(corner, corner + glm::abs(dice.vector(size)));
    const ShotOptions options{.size = {300, 200},
                              .rotate = dice.vector(180),
                              .camera = i % 2 == 0 ? Framing::fit : Framing::ortho};
    const Bounds seen = on_screen(mesh, shot_camera(scene_of(mesh), options));
    EXPECT_NEAR(std::max(seen.size().x / 300, seen.size().y / 200), 0.9, 0.01);
    EXPECT_LT(glm::distance(seen.center(), Vec3(150, 100, 0)), 1);
  }
}

TEST(Shot, CropsNothingOverATurntableAndWastesNoRoom) {
  Dice dice(9);
  for (int i = 0; i < 10; ++i) {
    const Mesh mesh = box(Vec3(50), 50.0 + glm::abs(dice.vector(400)));
    const ShotOptions options{.size = {300, 200},
                              .rotate = dice.vector(60),
                              .camera = i % 2 == 0 ? Framing::fit : Framing::ortho};
    const Camera camera = turntable_camera(scene_of(mesh), options);
    Bounds seen;
    for (int degrees = 0; degrees < 360; degrees += 2)
      seen.add(on_screen(mesh, turned(camera, degrees)));
    const Vec2 reach = glm::max(Vec2(seen.max) - Vec2(150, 100), Vec2(150, 100) - Vec2(seen.min));
    EXPECT_NEAR(std::max(reach.x / 150, reach.y / 100), 0.9, 0.002);
  }
}

TEST(Shot, FramesOnlyWhatIsShown) {
  Scene scene = scene_of(joined({square(10, 0, 2), square(9000, 5, 3)}));
  scene.objects[0].mesh.styles.edit()[1].visibility = Visibility::hidden;
  EXPECT_EQ(covered(take_shot(scene, {.size = {100, 100}})), 90U * 90);
}

TEST(Shot, CopesWithNothingToFrame) {
  EXPECT_EQ(covered(take_shot(Scene{}, {.size = {16, 16}})), 0U);
  EXPECT_EQ(covered(take_shot(scene_of(mesh_of({Vec3(7e9)}, {{0}})), {.size = {17, 17}})), 9U);
  EXPECT_GT(
      covered(take_shot(scene_of(mesh_of({{0, 0, 0}, {0, 0, 5}}, {{0, 1}})), {.size = {17, 17}})),
      0U);
}

TEST(Shot, TakesTheClassicCameraAndOverrides) {
  const Scene scene = scene_of(box(Vec3(0), Vec3(9)));
  EXPECT_EQ(shot_camera(scene, {.camera = Framing::classic}),
            (Camera{.distance = 1024, .focal = 512}));
  EXPECT_EQ(shot_camera(scene, {.camera = Framing::classic, .distance = 500, .focal = 400}),
            (Camera{.distance = 500, .focal = 400}));
}

TEST(Shot, AntialiasesWithoutDarkFringes) {
  // The square's sides cut their pixels in half.
  const PreparedScene scene(scene_of(square(4.5, 0, 5)));
  const Image image =
      take_shot(scene, flat_camera({16, 16}), {.background = std::nullopt, .antialias = 4});
  const Rgb yellow = rgb_of(plain_color(5));
  EXPECT_EQ(count_of(image, to_pixel(yellow)), 8U * 8);
  EXPECT_EQ(count_of(image, to_pixel(yellow, 128)), 4U * 8);
  EXPECT_EQ(count_of(image, to_pixel(yellow, 64)), 4U);
  EXPECT_EQ(count_of(image, 0), 16U * 16 - 10 * 10);
}

TEST(Shot, KeepsWiresAsBrightWhenAntialiased) {
  const PreparedScene scene(scene_of(square(4.5, 0, 5)));
  const Image image =
      take_shot(scene, flat_camera({16, 16}), {.mode = DrawMode::wire, .antialias = 3});
  EXPECT_EQ(image.at(8, 3), plain_color(5));
  EXPECT_EQ(image.at(8, 4), black);
}

TEST(Shot, JoinsTheStripsOfALargePicture) {
  const Image image = take_shot(PreparedScene(scene_of(square(100, 0, 5))), flat_camera({256, 220}),
                                {.antialias = 16});
  EXPECT_EQ(count_of(image, plain_color(5)), 200U * 200);
  EXPECT_EQ(covered(image), 200U * 200);
}

TEST(Shot, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(error_of([] {
              validate(ShotOptions{.size = {16384, 10}, .antialias = 3});
            }),
            "a 16384x10 picture can be antialiased with at most 2 samples per side");
  EXPECT_NE(error_of([] { take_shot(Scene{}, {.size = {0, 10}}); }), "no error");
}

}  // namespace
}  // namespace ved::test
