#include "ved/target/face_order.hpp"

#include "support/sandbox.hpp"
#include "target/target_support.hpp"
#include "ved/base/text.hpp"

namespace ved::test {
namespace {

/// The OBJ's materials as "u" and its faces as "f", with every other polygon in a second color.
std::string materials_and_faces(Mesh mesh) {
  for (const PolygonId id : mesh.polygon_ids())
    mesh.styles.edit()[id].color = id % 2 == 0 ? 2 : 200;
  const Sandbox folder;
  save_scene(scene_of(mesh), folder / "a.obj", {.face_order = keeping_draw_order});
  const std::string text = folder.read("a.obj");
  std::string letters;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("usemtl ") || line.starts_with("f ")) letters += line[0];
  }
  return letters;
}

TEST(ObjFaceOrder, AnOrderThatDrawsRightIsKept) {
  // Three squares that face +z, from the farthest to the nearest.
  std::vector<Vec3> dots;
  for (const double z : {0, 10, 20})
    dots.insert(dots.end(), {{0, 0, z}, {90, 0, z}, {90, 90, z}, {0, 90, z}});
  EXPECT_EQ(materials_and_faces(mesh_of(dots, {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}})),
            "ufufuf");
}

TEST(ObjFaceOrder, FacesThatDrawRightInAnyOrderAreGroupedByColor) {
  EXPECT_EQ(materials_and_faces(manual_cube()), "ufffufff");
}

}  // namespace
}  // namespace ved::test
