#include <algorithm>
#include <set>

#include "io_support.hpp"
#include "ved/base/text.hpp"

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

TEST(ObjWriter, AColorIsDefinedOnceInSrgbOrAsLinearLight) {
  const Sandbox folder;
  for (const bool linear : {false, true, false}) {
    save_scene(blue_point(), folder / "a.obj", {.dialect = {.linear_colors = linear}});
    // The linear values are those that Blender writes for 3366cc.
    EXPECT_THAT(library_lines(folder, {"newmtl", "Kd"}),
                ElementsAre("newmtl rgb_3366cc", linear ? "Kd 0.033105 0.132868 0.603827"
                                                        : "Kd 0.200000 0.400000 0.800000"));
    const Loaded loaded = load_scene(folder / "a.obj");
    EXPECT_EQ(loaded.scene, blue_point());
    EXPECT_EQ(loaded.dialect.linear_colors, linear);
    EXPECT_TRUE(loaded.complete);
  }
}

TEST(ObjWriter, FilesOfEarlierReleasesOpenWholeAndCanBeWrittenAgain) {
  for (const std::string stem : {"release-0.1", "release-0.2"}) {
    const Sandbox folder;
    for (const std::string extension : {".obj", ".mtl"})
      std::filesystem::copy(data_path(stem + extension), folder.root());
    const Loaded loaded = load_scene(folder / (stem + ".obj"));
    EXPECT_THAT(polygon_colors(loaded.scene), ElementsAre(0x3366cc));
    EXPECT_TRUE(loaded.complete);
    save_scene(loaded.scene, folder / (stem + ".obj"), {.dialect = loaded.dialect});
    EXPECT_EQ(folder.read(stem + ".mtl"), contents_of(data_path("release-0.1.mtl")));
  }
}

/// The first words of the lines that name materials and list faces.
std::string face_statements(std::string_view obj) {
  std::string words;
  for (const std::string_view line : split(obj, '\n')) {
    if (line.starts_with("f ") || line.starts_with("usemtl") || line == "s off") words += line[0];
  }
  return words;
}

Scene in_two_colors(Mesh mesh) {
  for (const PolygonId id : mesh.polygon_ids())
    mesh.styles.edit()[id].color = id % 2 == 0 ? 2 : 200;
  return scene_of(mesh);
}

TEST(ObjWriter, EachMaterialIsNamedOnceAndTheNumbersComeBack) {
  Scene scene = in_two_colors(manual_cube());
  scene.palette.ramps.edit()[2].shadow = Rgb::from_hex(0x102030);
  const RoundTrip trip(scene, "a.obj");
  EXPECT_EQ(face_statements(trip.bytes), "sufffufff");
  EXPECT_EQ(trip.loaded.scene, scene);
  EXPECT_THAT(trip.losses, IsEmpty());
  EXPECT_TRUE(trip.loaded.complete);
}

TEST(ObjWriter, TheCallerMayChooseTheOrderOfFaces) {
  const Scene scene = in_two_colors(manual_cube());
  const auto as_listed = [](const Scene&, FaceOrder order) {
    std::sort(order[0].begin(), order[0].end());
    return order;
  };
  const RoundTrip trip(scene, "a.obj", {.face_order = as_listed});
  EXPECT_EQ(face_statements(trip.bytes), "sufufufufufuf");
  EXPECT_EQ(trip.loaded.scene, scene);
}

TEST(ObjWriter, EditsByHandWinOverTheNumbers) {
  const Sandbox folder;
  save_scene(blue_point(), folder / "a.obj");
  folder.write("a.mtl", "newmtl rgb_3366cc\nKd 1 0 0\n");
  EXPECT_THAT(polygon_colors(load_scene(folder / "a.obj").scene), ElementsAre(0xff0000));
  folder.write("a.obj", folder.read("a.obj") + "p 1\n");
  EXPECT_THAT(polygon_colors(load_scene(folder / "a.obj").scene), ElementsAre(0xff0000, 0xff0000));
}

TEST(ObjWriter, TrianglesCanBeAskedFor) {
  for (const char* name : {"a.obj", "a.ply", "a.off"}) {
    const RoundTrip trip(scene_of(concave_polygon()), name, {.dialect = {.triangles = true}});
    EXPECT_EQ(trip.mesh().polygon_count(), 4) << name;
    EXPECT_EQ(area(trip.mesh()), 3) << name;
  }
}

TEST(ObjWriter, NamesStayText) {
  needs_unix("a line break in a name");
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
