#include "io_support.hpp"

namespace ved::test {
namespace {

std::string off_file(std::string_view header, std::string_view polygons) {
  return fmt::format("{}\n0 0 0\n1 0 0\n0 1 0\n{}", header, polygons);
}

TEST(Off, EveryFormOfHeaderIsRead) {
  for (const char* header : {"OFF\n3 1 0", "off 3 1 3", "OFF3 1 0", "3 1",
                             "# hi\r\nOFF # x\r\n\r\n3\t1 0", "nOFF\n3\n3 1 0", "COFF\n3 1 0"}) {
    EXPECT_EQ(parse_mesh(off_file(header, "3 0 1 2"), "a.off"),
              mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}))
        << header;
  }
}

TEST(Off, ColorsRunTo255OrTo1) {
  const auto colors_of = [](const std::string& text) {
    return polygon_colors(parse_scene(text, "a.off").scene);
  };
  EXPECT_THAT(colors_of(off_file("OFF 3 4 0", "1 0 255 51 0\n1 0 1.0 0.2 0 0.5\n1 0 1 0 0\n1 0\n")),
              ElementsAre(0xff3300, 0xff3300, 0x010000, 0xcccccc));
  EXPECT_THAT(colors_of(off_file("OFF 3 1 0", "1 0 1 0 0\n")), ElementsAre(0xff0000));
  EXPECT_THAT(colors_of("CNOFF 1 1 0\n0 0 0 0 0 1 0 51 255 255\n1 0\n"), ElementsAre(0x0033ff));
}

TEST(Off, DamageIsNamed) {
  const auto error_for = [](std::string_view header, std::string_view polygons) {
    return parse_error(off_file(header, polygons), "a.off");
  };
  EXPECT_THAT(error_for("OFF 3 1 0", "3 0 1 3\n"), HasSubstr("line 5: polygon 0 uses dot 3"));
  EXPECT_THAT(error_for("OFF 3 1 0", "3 0 1\n"), HasSubstr("line 5: expected a whole number"));
  EXPECT_THAT(error_for("OFF 3 2 0", "3 0 1 2\n"), HasSubstr("ends before polygon 1 of 2"));
  EXPECT_THAT(error_for("OFF 3 0 0", "3 0 1 2\n"), HasSubstr("line 5: the header promises 0"));
  EXPECT_THAT(error_for("OFF 3000000000 0 0", ""), HasSubstr("promises 3,000,000,000 dots"));
  EXPECT_THAT(error_for("OFF BINARY", ""), HasSubstr("only as text"));
  EXPECT_THAT(error_for("4OFF 3 0 0", ""), HasSubstr("three coordinates"));
}

TEST(Off, EverythingComesBackEvenANearlyBlackColor) {
  Scene scene = scene_of(
      mesh_of({{0.1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {5, 5, 5}}, {{0, 1}, {2, 1, 0}, {1}}, 16));
  scene.palette.ramps.edit().push_back({Rgb::from_hex(0x010001), {}});
  const RoundTrip trip(scene, "a.off");
  EXPECT_EQ(trip.mesh(), scene.objects[0].mesh);
  EXPECT_EQ(trip.loaded.scene.palette, scene.palette);
  EXPECT_TRUE(trip.loaded.complete);
}

}  // namespace
}  // namespace ved::test
