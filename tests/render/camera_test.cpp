#include "pictures.hpp"

namespace ved::test {
namespace {

struct WorkedValue {
  Vec3 point;
  Vec3 angles;
  Vec2 screen;
};

/// The camera's own arithmetic, and the renderer's, must both put the point there.
void expect_lands_at(const Camera& camera, const Vec3& point, const Vec2& screen) {
  const Vec2 projected = camera.project(point).value();
  EXPECT_NEAR(projected.x, screen.x, 1e-4);
  EXPECT_NEAR(projected.y, screen.y, 1e-4);
  const Image image = draw(scene_of(mesh_of({point}, {})), camera, {.mode = DrawMode::dots});
  EXPECT_NE(image.at(static_cast<int>(screen.x), static_cast<int>(screen.y)), black);
  EXPECT_EQ(covered(image), 4U);
}

TEST(Camera, GivesVedsWorkedValues) {
  for (const WorkedValue& value : {WorkedValue{{200, 200, 200}, {0, 0, 0}, {97.8641, 57.8641}},
                                   {{200, 200, 200}, {30, 45, 60}, {219.0915, 53.9834}},
                                   {{-120, 35, 310}, {200, 10, 275}, {242.5064, 92.6459}}}) {
    const Camera camera = classic_camera({320, 240}, rotation_xyz(value.angles * Vec3(-1, 1, -1)));
    expect_lands_at(camera, {-value.point.x, value.point.z, value.point.y}, value.screen);
  }
}

TEST(Camera, GivesTalonsWorkedValues) {
  for (const WorkedValue& value : {WorkedValue{Vec3(-50), {0, 0, 0}, {264.4444, 184.4444}},
                                   {Vec3(-50), {1, 0, 0}, {264.3374, 185.3174}},
                                   {Vec3(-50), {30, 45, 60}, {293.3334, 156.2370}}}) {
    const Vec3 flip(1, -1, -1);
    const Camera camera{
        .rotation = rotation_xyz(value.angles * flip), .distance = 500, .focal = 500};
    expect_lands_at(camera, value.point * flip, value.screen);
  }
}

TEST(Camera, ShowsEachSideOfTheManualsCube) {
  const std::array<ColorIndex, 6> colors{2, 4, 1, 3, 5, 6};
  for (std::size_t side = 0; side < colors.size(); ++side) {
    const Image image = draw(scene_of(manual_cube()),
                             classic_camera({320, 240}, view_rotation(static_cast<Side>(side))));
    // The near face reaches 200 * 256 / 824 = 62.1 pixels from the middle.
    EXPECT_EQ(count_of(image, plain_color(colors[side])), 124U * 124) << side_names[side];
    EXPECT_EQ(covered(image), 124U * 124);
  }
}

}  // namespace
}  // namespace ved::test
