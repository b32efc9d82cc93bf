#include "io/color/colors.hpp"

#include "io_support.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/merge.hpp"

namespace ved::test {
namespace {

/// An OFF file of points in as many different colors.
std::string rainbow_file(std::vector<std::uint32_t>& colors, std::size_t count) {
  std::string text = fmt::format("OFF 1 {} 0\n0 0 0\n", count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Rgb color = Rgb::from_hex(i * 401 + 2);
    colors.push_back(color.hex());
    text += fmt::format("1 0 {} {} {}\n", color.r, color.g, color.b);
  }
  return text;
}

TEST(ImportedColors, StayExactWhileThePaletteCanGrow) {
  std::vector<std::uint32_t> colors;
  const Loaded loaded = parse_scene(rainbow_file(colors, 32'700), "a.off");
  EXPECT_TRUE(polygon_colors(loaded.scene) == colors);
  EXPECT_THAT(loaded.notes, IsEmpty());
}

TEST(ImportedColors, AreQuantizedPastTheLimit) {
  std::vector<std::uint32_t> colors;
  const Loaded loaded = parse_scene(rainbow_file(colors, 40'000), "a.off");
  EXPECT_LE(loaded.scene.palette.size(), max_colors);
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("similar ones were merged")));
  EXPECT_FALSE(loaded.complete);
  const std::vector<std::uint32_t> found = polygon_colors(loaded.scene);
  int worst = 0;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    worst = std::max(worst, color_distance(Rgb::from_hex(colors[i]), Rgb::from_hex(found[i])));
  }
  // Cells of 9 x 9 x 9 always fit, as there are 29 to a channel.
  EXPECT_LE(worst, color_distance({0, 0, 0}, {8, 8, 8}));
}

TEST(ImportedColors, AnAlmostFullPaletteStillGivesCloseColors) {
  Palette palette{std::vector(max_colors, Ramp{{0, 0, 0}, {}})};
  palette.ramps.edit()[5].color = {130, 130, 130};
  Notes notes;
  EXPECT_THAT(io::add_to_palette(palette, std::vector{Ramp{{126, 126, 126}, {}}}, notes),
              ElementsAre(5));
  EXPECT_EQ(palette.size(), max_colors);
}

TEST(Merge, BothScenesKeepTheirColors) {
  Scene scene = scene_of(mesh_of({{0, 0, 0}}, {{0}}, 18));  // Wraps to red.
  Scene added = scene_of(mesh_of({{1, 1, 1}}, {{0}, {0}, {0}}));
  const Ramp shaded{Rgb::from_hex(0x123456), Rgb::from_hex(0x000020)};
  added.palette.ramps = {default_palette()[4], shaded, {Rgb::from_hex(0xabcdef), {}}};
  added.objects[0].mesh.styles = {{0}, {1}, {4}};

  EXPECT_THAT(merge_into(scene, added), IsEmpty());
  EXPECT_THAT(polygon_colors(scene), ElementsAre(0xe43834, 0x3868e8, 0x123456, 0x123456));
  ASSERT_EQ(scene.palette.size(), 17);
  EXPECT_EQ(scene.palette[16], shaded);
}

TEST(Merge, PastALimitNothingChanges) {
  Scene scene = scene_of(manual_cube());
  Scene crowd;
  crowd.objects = std::vector<Object>(max_objects);
  EXPECT_THAT(error_of([&] { merge_into(scene, crowd); }), HasSubstr("100,001 objects"));
  EXPECT_EQ(scene, scene_of(manual_cube()));
}

}  // namespace
}  // namespace ved::test
