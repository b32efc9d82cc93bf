#include <gmock/gmock.h>

#include "editor/edits/scripted.hpp"
#include "support/sandbox.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/measure.hpp"

namespace ved::test {
namespace {

TEST(AddPixels, TheOpaquePixelsBecomeAnUprightSolid) {
  constexpr Rgb tip = Rgb::from_hex(0x123456);
  const Pixel body = to_pixel(Rgb::from_hex(0xabcdef));
  const Sandbox folder;
  const Path file =
      folder.write("ell.png", encode_png({{3, 3}, {0, 0, 0, to_pixel(tip), 0, 0, body, body, 0}}));
  const Scripted editor(
      fmt::format("add.pixels file={} height=20 depth=4", value_text(file.string())));
  const Mesh mesh = editor.model();
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_NEAR(volume(mesh), 3 * 10 * 10 * 4, 1e-9);
  EXPECT_EQ(mesh.polygon_count(), 11);
  Bounds around_tip;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (editor.scene().palette[mesh.styles[id].color].color != tip) continue;
    for (const DotId dot : mesh.polygon(id)) around_tip.add(mesh.dots[dot]);
  }
  EXPECT_EQ(around_tip.min, Vec3(-10, 0, -2));
  EXPECT_EQ(around_tip.max, Vec3(0, 10, 2));
}

TEST(AddPixels, AClearPictureIsRefused) {
  const Sandbox folder;
  const Path file = folder.write("none.png", encode_png({{1, 1}, {0}}));
  EXPECT_THAT(Scripted().refusal(fmt::format("add.pixels file={}", value_text(file.string()))),
              testing::HasSubstr("no opaque pixels"));
}

}  // namespace
}  // namespace ved::test
