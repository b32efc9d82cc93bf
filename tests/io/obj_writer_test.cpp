#include "io_support.hpp"

namespace ved::test {
namespace {

Scene point_colored(ColorIndex color) { return scene_of(mesh_of({{0, 0, 0}}, {{0}}, color)); }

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
