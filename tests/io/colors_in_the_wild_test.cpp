#include <gtest/gtest.h>

#include "support/sandbox.hpp"
#include "ved/io/formats.hpp"

namespace ved {

TEST(ColorsInTheWild, WhiteDotsLeaveAMaterialOfBytesItsColor) {
  const test::Sandbox folder;
  folder.write("a.mtl", "newmtl rust\nKd 200 100 50\n");
  const Scene scene =
      load_scene(
          folder.write(
              "a.obj",
              "mtllib a.mtl\nv 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nusemtl rust\nf 1 2 3\n"))
          .scene;
  EXPECT_EQ(scene.palette[scene.objects.at(0).mesh.styles[0].color].color.hex(), 0xc86432U);
}

}  // namespace ved
