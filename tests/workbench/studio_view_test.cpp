#include "on_a_cube.hpp"
#include "ved/model/shades.hpp"

namespace ved::test {
namespace {

class InTheStudio : public OnACube {};

TEST_F(InTheStudio, DraggingTheSunIsOneUndoStep) {
  bench.views.resize(ViewId::main, {96, 72});
  desk.run({"tool.sun"});
  EXPECT_TRUE(bench.options().studio);
  const StudioLook before = bench.work().scene.look;
  desk.drag({.pixel = {20, 60}}, {.pixel = {80, 10}});
  EXPECT_GT(bench.work().scene.look.azimuth, before.azimuth);
  EXPECT_GT(bench.work().scene.look.elevation, before.elevation);
  desk.keys({"Ctrl+Z"});
  EXPECT_EQ(bench.work().scene.look, before);
}

TEST_F(InTheStudio, TheViewGetsAPictureThatASelectionDoesNotOutdate) {
  bench.views.resize(ViewId::main, {96, 72});
  desk.run({"mode.studio", "look top=102030 bottom=102030 floor=no", "option.grid"});
  bench.stage.frame(ViewId::main);
  while (bench.at_work()) bench.update(0);
  EXPECT_EQ(bench.stage.frame(ViewId::main).image.at(0, 0), to_pixel({0x10, 0x20, 0x30}));
  const auto picture = bench.stage.render_options(ViewId::main).underlay;
  desk.run({"select.all"});
  EXPECT_EQ(bench.stage.render_options(ViewId::main).underlay, picture);
}

TEST_F(InTheStudio, ANewDocumentTintsTheShadesOfNewAndEditedColors) {
  bench.replace_document(Document::empty());
  desk.run({"palette.add rgb=ffee00", "palette.set index=2 rgb=00ee40",
            "palette.set index=3 shadow=010203", "palette.set index=3 rgb=808080"});
  const Palette palette = bench.work().scene.palette;
  EXPECT_TRUE(is_tinted(palette[16]));
  EXPECT_TRUE(is_tinted(palette[2]));
  EXPECT_EQ(palette[3].shadow, Rgb::from_hex(0x010203));
  desk.run({"palette.shades to=black", "palette.add rgb=ffee80"});
  EXPECT_EQ(bench.work().scene.palette[17].shadow, Rgb());
}

}  // namespace
}  // namespace ved::test
