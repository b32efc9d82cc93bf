#include "ved/ops/color_reduction.hpp"
#include "ved/geometry/color_space.hpp"

#include <gtest/gtest.h>

#include "support/shapes.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::test {
namespace {

TEST(Oklab, LeadsBackToEachColor) {
  for (std::uint32_t hex = 0; hex <= 0xffffff; hex += 0x010305)
    EXPECT_EQ(from_oklab(to_oklab(Rgb::from_hex(hex))), Rgb::from_hex(hex));
}

TEST(ColorReduction, ASmallEyeOutlastsALargeShadeOfTheBody) {
  const std::array<std::uint32_t, 3> colors{0x9070e0, 0x7858c8, 0x000000};
  MeshBuilder strip;
  const std::array widths{0.0, 100.0, 200.0, 200.5, 300.0};
  for (const double x : widths) {
    strip.add_dot({x, 0, 0});
    strip.add_dot({x, 100, 0});
  }
  std::uint32_t at = 0;
  for (const ColorIndex color : std::array<ColorIndex, 4>{1, 0, 2, 0}) {
    strip.add_polygon({DotId(at), DotId(at + 2), DotId(at + 3), DotId(at + 1)}, {color});
    at += 2;
  }
  Scene scene = scene_of(strip.finish());
  scene.palette.ramps = std::vector<Ramp>{
      {Rgb::from_hex(colors[0])}, {Rgb::from_hex(colors[1])}, {Rgb::from_hex(colors[2])}};
  EXPECT_EQ(ops::reduced_colors(scene, 2), (std::vector<ColorIndex>{0, 0, 2}));
}

}  // namespace
}  // namespace ved::test
