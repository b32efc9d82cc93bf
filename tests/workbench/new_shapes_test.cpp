#include <gmock/gmock.h>

#include "on_a_cube.hpp"
#include "support/bounds_equality.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/measure.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {

class NewShapes : public test::OnACube {
 protected:
  void add(std::string_view shape) {
    bench.start(find_command(shape));
    desk.finish_job();
  }

  void adjust(const std::string& name, Value value) {
    bench.adjust(Invocation(*bench.editor().adjustable()).with(name, std::move(value)));
    desk.finish_job();
  }

  const Mesh& newest() const { return bench.work().scene.objects.back().mesh; }
};

TEST_F(NewShapes, StandOnTheFloorUnderTheModel) {
  for (const char* shape : {"add.sphere", "add.torus", "add.text"}) {
    add(shape);
    EXPECT_NEAR(bounds(newest()).min.y, -200, 1e-9) << shape;
  }
}

TEST_F(NewShapes, StandOnTheCursorOnceItHasMoved) {
  desk.run({"cursor at=1000,50,0"});
  add("add.cube");
  EXPECT_EQ(bounds(newest()), (Bounds{{800, 50, -200}, {1200, 450, 200}}));
}

TEST_F(NewShapes, PointOutOfTheClickedFaceAtHalfTheSizeOfItsObject) {
  desk.click({100, -40, 200});
  add("add.pyramid");
  EXPECT_EQ(bounds(newest()), (Bounds{{0, -140, 200}, {200, 60, 400}}));
  EXPECT_THAT(newest().dots.to_vector(), testing::Contains(Vec3(100, -40, 400)));
  add("add.cube");
  EXPECT_EQ(bounds(newest()).min, Vec3(-200)) << "a click counts only once";
}

TEST_F(NewShapes, TextLiesOnTheMiddleOfTheSelectedFace) {
  desk.run({"select.facing direction=1,0,0"});
  add("add.text");
  const Bounds box = bounds(newest());
  EXPECT_NEAR(glm::distance(box.center(), Vec3(225, 0, 0)), 0, 1e-9);
  EXPECT_NEAR(box.min.x, 200, 1e-9);
  EXPECT_GT(box.size().z, box.size().y) << "it is upright";
}

TEST_F(NewShapes, KeepStandingOnTheFaceThatTheCursorWasPutOn) {
  desk.keys({"Alt+C"});
  desk.click({100, -50, 200});
  desk.run({"color.use index=3"});
  add("add.cone");
  EXPECT_NEAR(bounds(newest()).min.z, 200, 1e-9);
}

TEST_F(NewShapes, ABoxTakesThreeSizesAndStaysOnTheFloor) {
  add("add.cube");
  adjust("size", Vec3(800, 100, 300));
  EXPECT_EQ(bounds(newest()), (Bounds{{-400, -200, -150}, {400, -100, 150}}));
}

TEST_F(NewShapes, StayCenteredOnTheCursorInAScript) {
  desk.run({"cursor at=0,1000,0", "add.cube size=100"});
  EXPECT_EQ(bounds(newest()), (Bounds{{-50, 950, -50}, {50, 1050, 50}}));
}

TEST_F(NewShapes, KeepTheirFormWhenAColorIsClicked) {
  add("add.cube");
  bench.choose_color(5, true);
  desk.finish_job();
  adjust("size", Vec3(100));
  EXPECT_EQ(bounds(newest()).size(), Vec3(100));
  EXPECT_EQ(newest().styles[0].color, 5);
  EXPECT_EQ(bench.work().color, 5);
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(NewShapes, TextHasOneColorForItsFrontAndBackAndOneForItsSides) {
  desk.run({"add.text text=H depth=100 bevel=10 color=2 side-color=7"});
  for (const PolygonId id : IdRange<PolygonId>(newest().polygon_count())) {
    const bool is_lid = std::abs(center(Outline(newest(), id)).z) > 49;
    EXPECT_EQ(newest().styles[id].color, is_lid ? 2 : 7);
  }
}

TEST_F(NewShapes, AnImportStandsAtTheCursorUnderANameOfItsOwn) {
  Editor source;
  source.run("add.cube size=100");
  source.run("object.pivot at=0,50,0");
  save_scene(source.scene(), desk.folder / "box.ved");
  import_file(bench, desk.folder / "box.ved");
  desk.finish_job();
  EXPECT_EQ(bounds(newest()).center(), Vec3(0)) << "without a place, it keeps the file's";
  desk.run({"cursor at=500,0,0"});
  import_file(bench, desk.folder / "box.ved");
  desk.finish_job();
  EXPECT_EQ(bounds(newest()), (Bounds{{450, 0, -50}, {550, 100, 50}}));
  EXPECT_EQ(bench.work().scene.objects.back().rig.pivot, Vec3(500, 100, 0));
  EXPECT_EQ(bench.work().scene.objects.back().name, "Cube 2");
}

TEST_F(NewShapes, ADuplicateFollowsTheAxisKeysAndNothingSpins) {
  desk.keys({"4", "Ctrl+A", "Shift+D", "Z", "5", "0", "0", "Enter"});
  EXPECT_EQ(bounds(newest()).center(), Vec3(0, 0, 500));
  EXPECT_EQ(bounds(desk.mesh()).center(), Vec3(0));
  EXPECT_FALSE(bench.views.spin.running());
  desk.keys({"Shift+D", "S", "2", "Enter"});
  EXPECT_EQ(bounds(newest()).size(), Vec3(800));
}

TEST_F(NewShapes, EscStopsASpinBeforeItClearsTheSelection) {
  desk.keys({"Ctrl+A", "Z"});
  EXPECT_TRUE(bench.views.spin.running());
  desk.keys({"Escape"});
  EXPECT_FALSE(bench.views.spin.running());
  EXPECT_FALSE(bench.work().selection.empty());
}

TEST_F(NewShapes, FStandsEveryCopyOnTheSurface) {
  look_at_three_sides();
  desk.run({"cursor at=600,0,0", "add.cube size=20"});
  for (const double x : {-100, 0, 100}) {
    desk.move(desk.at({600, 0, 0}));
    desk.keys({"Shift+D", "F"});
    desk.move(desk.at({x, 200, 100}));
    desk.keys({"Enter"});
    EXPECT_EQ(bounds(newest()).min, Vec3(x - 10, 200, 90));
  }
}

TEST_F(NewShapes, SelectFacingStartsFromTheSelectedFace) {
  desk.run({"add.cube at=900,0,0", "select.all", "join", "select.mode to=polygons", "select.none"});
  desk.click({0, 0, 200});
  add("select.facing");
  EXPECT_EQ(bench.stage.selection_bounds(), (Bounds{{-200, -200, 200}, {1100, 200, 200}}));
}

}  // namespace ved
