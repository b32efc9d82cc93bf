#include <fstream>

#include "on_a_cube.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

class PixelTools : public OnACube {
 protected:
  void SetUp() override {
    OnACube::SetUp();
    bench.tools.set_cell_size(40);
    desk.run({"color.use index=15"});
    desk.keys({"Alt+X"});
  }

  double cells_of(ColorIndex color) const {
    double sum = 0;
    for (const PolygonId id : desk.mesh().polygon_ids()) {
      if (desk.mesh().styles[id].color == color) sum += glm::length(area_vector({desk.mesh(), id}));
    }
    return sum / 1600;
  }
};

TEST_F(PixelTools, AStrokeOverAnEdgeIsOneUndoStep) {
  look_at_three_sides();
  desk.drag(desk.at({100, 20, 200}), desk.at({200, 20, 100}));
  EXPECT_GE(cells_of(15), 6);
  EXPECT_LE(cells_of(15), 10);
  desk.keys({"Ctrl+Z"});
  EXPECT_EQ(desk.mesh().polygon_count(), 6);
}

TEST_F(PixelTools, ShiftDrawsAStraightLine) {
  Pointer from = desk.at({-180, -180, 200});
  from.shift = true;
  desk.drag(from, desk.at({180, 20, 200}));
  EXPECT_DOUBLE_EQ(cells_of(15), 10);
}

TEST_F(PixelTools, EscapeDropsTheStroke) {
  desk.mouse(&Toolbox::press, desk.at({20, 20, 200}));
  desk.keys({"Escape"});
  desk.mouse(&Toolbox::release, desk.at({20, 20, 200}));
  desk.finish_job();
  EXPECT_EQ(cells_of(15), 0);
}

TEST_F(PixelTools, TheEyedropperComesBackToTheBrushWhichRestoresTheFace) {
  desk.click({20, 20, 200});
  EXPECT_DOUBLE_EQ(cells_of(15), 1);
  desk.keys({"Shift+I"});
  desk.click({-100, 20, 200});
  desk.click({20, 20, 200});
  EXPECT_EQ(desk.mesh().polygon_count(), 6);
}

TEST_F(PixelTools, AFillTakesTheRestOfTheFace) {
  desk.click({20, 20, 200});
  desk.run({"color.use index=14"});
  desk.keys({"Shift+F"});
  desk.click({-100, 20, 200});
  EXPECT_DOUBLE_EQ(cells_of(14), 99);
}

TEST_F(PixelTools, AClickSelectsAllPiecesOfAFace) {
  desk.click({20, 20, 200});
  desk.keys({"3"});
  desk.click({20, 20, 200});
  EXPECT_EQ(bench.work().selection.size(), desk.mesh().polygon_count() - 5);
}

TEST_F(PixelTools, TheStampAsksForAPicture) {
  const Pixel ink = to_pixel(bench.work().scene.palette[15].color);
  std::ofstream(desk.folder / "bar.png", std::ios::binary) << encode_png({{3, 1}, {ink, 0, ink}});
  bench.start(any_command("tool.stamp"));
  desk.choose("bar.png");
  desk.click({20, 20, 200});
  EXPECT_DOUBLE_EQ(cells_of(15), 2);
}

}  // namespace
}  // namespace ved::test
