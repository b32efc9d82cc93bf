// The oracle itself, against what geometry says.

#include "ved/render/plain_renderer.hpp"

#include "pictures.hpp"

namespace ved::test {
namespace {

TEST(PlainRenderer, ShrinksAFaceByItsDistance) {
  // 512 away at a focal length of 256, a side of 200 is 100 pixels.
  const Camera camera = classic_camera({320, 240});
  EXPECT_EQ(count_of(draw_plain(scene_of(square(100, 512, 2)), camera), plain_color(2)), 10'000U);
  EXPECT_EQ(count_of(draw_plain(scene_of(square(100, 0, 2)), camera), plain_color(2)), 2'500U);
}

TEST(PlainRenderer, CullsBackFacesAndWhatIsBehindTheEye) {
  const Camera behind = classic_camera({64, 48}, view_rotation(Side::back));
  EXPECT_EQ(covered(draw_plain(scene_of(square(100, 0, 2)), behind)), 0U);
  EXPECT_EQ(covered(draw_plain(scene_of(square(100, 2000, 2)), classic_camera({64, 48}))), 0U);
}

TEST(PlainRenderer, ShadesByTheCosineToTheLight) {
  Scene scene = scene_of(square(100, 0, 0));
  scene.palette.ramps = std::vector<Ramp>{{{200, 80, 40}, {}}};
  scene.light = {.direction = {std::sqrt(3.0), 0, 1}, .ambient = 0.2};
  // 60 degrees off: 0.2 + 0.8 / 2.
  EXPECT_EQ(draw_plain(scene, flat_camera({4, 4})).at(2, 2), to_pixel({120, 48, 24}));
}

TEST(PlainRenderer, ShowsTheNearerFaceAndOfTwoInOnePlaneTheLater) {
  const Scene scene = scene_of(joined({square(2, 5, 1), square(8, 0, 2), square(4, 0, 3)}));
  const Image image = draw_plain(scene, flat_camera({16, 16}));
  EXPECT_EQ(count_of(image, plain_color(1)), 16U);
  EXPECT_EQ(count_of(image, plain_color(3)), 64U - 16);
  const Image listed = draw_plain(scene, flat_camera({16, 16}), {.sort = SortMode::listed});
  EXPECT_EQ(count_of(listed, plain_color(1)), 0U);
}

TEST(PlainRenderer, ClipsAFloorThatRunsPastTheEye) {
  // From 10 above it, its far edge 100 away lies 10 rows under the horizon.
  const Mesh floor = mesh_of({{-900, -10, 0}, {-900, -10, 900}, {900, -10, 900}, {900, -10, 0}},
                             {{0, 1, 2, 3}}, 2);
  const Image image =
      draw_plain(scene_of(floor), {.size = {40, 60}, .distance = 100, .focal = 100});
  EXPECT_EQ(covered(image), 40U * 20);
}

}  // namespace
}  // namespace ved::test
