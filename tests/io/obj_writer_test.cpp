#include <set>

#include "io_support.hpp"
#include "ved/model/text.hpp"

namespace ved::test {
namespace {

Scene point_colored(ColorIndex color) { return scene_of(mesh_of({{0, 0, 0}}, {{0}}, color)); }

Scene blue_point() {
  Scene scene = point_colored(0);
  scene.palette.ramps = {{Rgb::from_hex(0x3366cc), {}}};
  return scene;
}

/// The lines of a.mtl that start with one of `keywords`.
std::vector<std::string> library_lines(const Sandbox& folder,
                                       const std::set<std::string_view>& keywords) {
  const std::string text = folder.read("a.mtl");
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (keywords.contains(line.substr(0, line.find(' ')))) lines.emplace_back(line);
  }
  return lines;
}

TEST(ObjWriter, ObjectsDotsAndColorsComeBack) {
  Scene scene = scene_of(manual_cube());
  scene.palette.ramps.edit().push_back({Rgb::from_hex(0x010203), {}});
  scene.objects.push_back(
      {"odds and ends", mesh_of({{0.1, 1e-9, 3}, {1, 2, 3}, {4, 4, 4}}, {{1, 0}, {1}}, 16)});
  const RoundTrip trip(scene, "my ship #1.OBJ");
  EXPECT_EQ(trip.loaded.scene, scene);
  EXPECT_THAT(trip.losses, IsEmpty());
  EXPECT_THAT(trip.loaded.notes, IsEmpty());
  EXPECT_TRUE(trip.loaded.complete);
}

TEST(ObjWriter, AColorIsDefinedAsLinearLightAndThenAsSrgb) {
  const Sandbox folder;
  save_scene(blue_point(), folder / "a.obj");
  // The linear values are those that Blender writes for 3366cc.
  EXPECT_THAT(library_lines(folder, {"newmtl", "Kd"}),
              ElementsAre("newmtl rgb_3366cc", "Kd 0.033105 0.132868 0.603827", "newmtl rgb_3366cc",
                          "Kd 0.200000 0.400000 0.800000"));
}

TEST(ObjWriter, OurLibraryTakesTheDialectOfTheLastSave) {
  const Sandbox folder;
  for (const bool srgb_only : {true, false, true}) {
    save_scene(blue_point(), folder / "a.obj", {.dialect = {.srgb_only = srgb_only}});
    EXPECT_EQ(library_lines(folder, {"Kd"}).size(), srgb_only ? 1 : 2);
    const Loaded loaded = load_scene(folder / "a.obj");
    EXPECT_THAT(polygon_colors(loaded.scene), ElementsAre(0x3366cc));
    EXPECT_EQ(loaded.dialect.srgb_only, srgb_only);
    EXPECT_TRUE(loaded.complete);
  }
}

TEST(ObjWriter, FilesOfTheFirstReleaseOpenWholeAndCanBeWrittenAgain) {
  const Loaded loaded = load_scene(data_path("release-0.1.obj"));
  EXPECT_THAT(polygon_colors(loaded.scene), ElementsAre(0x3366cc));
  EXPECT_TRUE(loaded.complete);
  const Sandbox folder;
  save_scene(loaded.scene, folder / "release-0.1.obj", {.dialect = loaded.dialect});
  for (const std::string name : {"release-0.1.obj", "release-0.1.mtl"}) {
    EXPECT_EQ(folder.read(name), read_file(data_path(name), 1000));
  }
}

TEST(ObjWriter, NamesStayText) {
  Scene scene = point_colored(1);
  scene.objects[0].name = "a\nv 9 9 9\r\\";
  const RoundTrip trip(scene, "b\nv 8 8 8\n.obj");
  EXPECT_EQ(trip.mesh(), scene.objects[0].mesh);
  EXPECT_THAT(trip.bytes, HasSubstr("\no a v 9 9 9 _\n"));
  EXPECT_THAT(trip.loaded.notes, IsEmpty());
}

TEST(ObjWriter, AnotherProgramsLibraryIsLeftAlone) {
  const Sandbox folder;
  folder.write("a.mtl", "newmtl steel\nKd 0.5 0.5 0.6\n");
  for (const ColorIndex color : {2, 3}) {
    save_scene(point_colored(color), folder / "a.obj");
    EXPECT_EQ(load_scene(folder / "a.obj").scene, point_colored(color));
  }
  EXPECT_EQ(folder.read("a.mtl"), "newmtl steel\nKd 0.5 0.5 0.6\n");
  EXPECT_THAT(folder.read("a.obj"), HasSubstr("mtllib a-2.mtl\n"));
}

TEST(ObjWriter, ACopyThatSharesOurLibraryKeepsItsColors) {
  const Sandbox folder;
  save_scene(point_colored(2), folder / "a.obj");
  std::filesystem::copy(folder / "a.obj", folder / "copy.obj");
  save_scene(point_colored(3), folder / "a.obj");
  EXPECT_EQ(load_scene(folder / "copy.obj").scene, point_colored(2));
  EXPECT_EQ(load_scene(folder / "a.obj").scene, point_colored(3));
}

}  // namespace
}  // namespace ved::test
