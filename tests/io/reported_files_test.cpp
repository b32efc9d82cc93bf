#ifndef _WIN32
#include <sys/xattr.h>
#endif

#include "io_support.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/image_file.hpp"
#include "ved/io/palette_file.hpp"

// Kinds of file that users of other programs have reported.

namespace ved::test {
namespace {

std::vector<std::uint32_t> palette_colors(const Palette& palette) {
  std::vector<std::uint32_t> colors;
  for (const Ramp& ramp : palette.ramps) colors.push_back(ramp.color.hex());
  return colors;
}

TEST(Reported, StlEndsInEverySpelling) {
  for (const std::string name : {"end-loop.stl", "endsolid-name.stl"}) {
    const std::string text = contents_of(data_path("reported/" + name));
    EXPECT_EQ(area(parse_mesh(text, name)), 2);
    EXPECT_EQ(area(parse_mesh(replaced(text, "endfacet", "END FACET"), name)), 2);
  }
}

TEST(Reported, ABinaryStlOfVersion02StandsUpright) {
  const Mesh pyramid = load_scene(data_path("release-0.2.stl")).scene.objects.at(0).mesh;
  EXPECT_THAT(pyramid.dots.to_vector(), Contains(Vec3(0, 200, 0)));
}

TEST(Reported, PalettesInEveryForm) {
  for (const std::string name : {"raw.pal", "paint-net.txt", "strip.png"}) {
    std::vector<std::uint32_t> colors = palette_colors(load_palette(data_path("reported/" + name)));
    colors.resize(4);
    EXPECT_THAT(colors, ElementsAre(0, 0xff004d, 0x00e436, 0x29adff)) << name;
  }
  const std::string act =
      contents_of(data_path("reported/raw.pal")) + std::string("\0\2\xff\xff", 4);
  EXPECT_THAT(palette_colors(parse_palette(act, "a.ACT")), ElementsAre(0, 0xff004d));
  EXPECT_THAT(palette_colors(parse_palette("\x3f\x15\x2a", "vga.pal")), ElementsAre(0xff55aa));
  const std::string riff("RIFF\x14\0\0\0PAL data\x08\0\0\0\0\3\1\0\1\2\3\0", 28);
  EXPECT_THAT(palette_colors(parse_palette(riff, "a.pal")), ElementsAre(0x010203));
  const Pixel red = to_pixel({255, 0, 0});
  const Pixel blue = to_pixel({0, 0, 255});
  const std::string enlarged = encode_png({{4, 2}, {red, red, blue, blue, red, red, blue, blue}});
  EXPECT_THAT(palette_colors(parse_palette(enlarged, "a.png")), ElementsAre(0xff0000, 0x0000ff));
}

TEST(Reported, APhotoIsTurnedUpright) {
  const Image photo = decode_photo(contents_of(data_path("reported/phone-photo.jpg")));
  ASSERT_EQ(photo.size, (Size{32, 64}));
  EXPECT_LT(color_distance(rgb_of(photo.at(16, 4)), {255, 0, 0}), 2000);
  EXPECT_GT(color_distance(rgb_of(photo.at(16, 60)), {255, 0, 0}), 20'000);
}

TEST(Reported, AnAmigaLightWaveObjectKeepsItsSidesAndColors) {
  const Scene scene = load_scene(data_path("amiga.lwo")).scene;
  const Mesh& mesh = scene.objects.at(0).mesh;
  EXPECT_THAT(polygon_colors(scene), ElementsAre(0xff004d, 0x29adff, 0x29adff));
  EXPECT_EQ(area_vector({mesh, PolygonId(0)}), Vec3(0, 0, 2));
  EXPECT_EQ(mesh.dots[3], Vec3(0, 0, -5));
}

TEST(Reported, FormatsWithoutAPaletteSayWhenNumbersChange) {
  Scene scene = scene_of(manual_cube());
  for (const char* name : {"a.ply", "a.off"}) EXPECT_THAT(losses_on_save(scene, name), IsEmpty());
  std::swap(scene.palette.ramps.edit()[1], scene.palette.ramps.edit()[2]);
  for (const char* name : {"a.ply", "a.off"})
    EXPECT_THAT(losses_on_save(scene, name), Contains(HasSubstr("numbers")));
}

#ifndef _WIN32
TEST(Reported, ASaveKeepsTheAccessControlList) {
  const Sandbox folder;
  const Path file = folder.write("a.ved", "old");
  // Version 2. The owner and user 1234 may write; the group and others have no rights.
  const std::string list =
      packed<std::uint32_t>({2, 0x6'0001, ~0U, 0x6'0002, 1234, 0x4, ~0U, 0x6'0010, ~0U, 0x20, ~0U});
  const char* name = "system.posix_acl_access";
  if (setxattr(file.c_str(), name, list.data(), list.size(), 0) != 0)
    GTEST_SKIP() << "the file system has no ACLs";
  write_file(file, "new");
  std::string kept(list.size(), '\0');
  getxattr(file.c_str(), name, kept.data(), kept.size());
  EXPECT_EQ(kept, list);
}
#endif

}  // namespace
}  // namespace ved::test
