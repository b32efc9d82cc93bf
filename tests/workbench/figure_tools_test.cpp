#include <gtest/gtest.h>

#include "support/desk.hpp"
#include "support/stick_figure.hpp"
#include "ved/model/measure.hpp"

namespace ved {

class FigureTools : public testing::Test {
 protected:
  void start_with(Scene scene) {
    bench.replace_document({Editor(std::move(scene))});
    Viewpoint& view = bench.views.viewpoint(ViewId::main);
    view.look_from(Side::front);
    view.projection = Projection::orthographic;
  }

  void drag(const Vec3& from, const Vec3& to) { desk.drag(desk.at(from), desk.at(to)); }
  double gap(ObjectId id, const Vec3& place) const {
    return glm::distance(test::posed_pivot(bench.work(), id), place);
  }

  test::Desk desk;
  Workbench& bench = desk.bench;
};

TEST_F(FigureTools, DraggingALimbInAClipSwingsItInsteadOfTearingItOff) {
  start_with(test::stick_figure());
  desk.run({"select.mode to=objects", "clip.add"});
  drag({200, 700, 25}, {100, 500, 25});
  EXPECT_NEAR(gap(test::stick::upper_arm, {100, 700, 0}), 0, 1e-6);
  EXPECT_LT(test::posed_pivot(bench.work(), test::stick::hand).y, 420);
  EXPECT_EQ(bench.editor().history().size(), 2U);
}

TEST_F(FigureTools, FeetArePinnedUntilTheyAreFreed) {
  start_with(test::skinned_stick_figure());
  desk.keys({"Alt+A"});
  Pointer on_foot = desk.at({-60, 20, 90});
  on_foot.ctrl = true;
  desk.drag(on_foot, on_foot);
  drag({0, 480, 40}, {0, 320, 40});
  EXPECT_NEAR(gap(test::stick::hips, {0, 320, 0}), 0, 1e-6);
  EXPECT_NEAR(gap(test::stick::foot, {60, 40, 0}), 0, 1e-5);
  EXPECT_NEAR(gap(test::stick::other_foot, {-60, -120, 0}), 0, 1e-5);
}

TEST_F(FigureTools, DraggingAFootBendsTheKnee) {
  start_with(test::skinned_stick_figure());
  desk.keys({"Alt+A"});
  drag({60, 20, 90}, {60, 180, 90});
  EXPECT_NEAR(gap(test::stick::shin, {60, 320, 160}), 0, 1e-4);
}

TEST_F(FigureTools, AJointIsDraggedThroughTheMiddleOfItsLimbAndItsTwinFollows) {
  start_with(test::skinned_stick_figure());
  desk.keys({"Shift+J"});
  drag({60, 240, 0}, {60, 300, 0});
  EXPECT_NEAR(gap(test::stick::shin, {60, 300, 0}), 0, 1e-3);
  EXPECT_NEAR(gap(ObjectId(5), {-60, 300, 0}), 0, 1e-3);
}

TEST_F(FigureTools, APivotLandsInsideTheLimb) {
  start_with(test::stick_figure());
  desk.run({"select.objects ids=7"});
  desk.keys({"Alt+P"});
  desk.click({0, 600, 45});
  EXPECT_NEAR(gap(test::stick::chest, {0, 600, 0}), 0, 1e-3);
}

TEST_F(FigureTools, TheBrushShowsAndChangesAJointsWeights) {
  start_with(test::skinned_stick_figure());
  desk.keys({"Alt+W"});
  desk.click({0, 630, 45});
  const Scene& shown = bench.stage.posed().scene;
  const Mesh& colored = shown.objects.back().mesh;
  EXPECT_NE(colored.styles[6 * test::stick::chest].color, colored.styles[0].color);
  desk.click({455, 720, 25});
  const Mesh& skin = bench.work().scene.objects.back().mesh;
  const auto tip = std::ranges::find(skin.dots, Vec3(460, 725, 25)) - skin.dots.begin();
  EXPECT_EQ(skin_of(skin)[tip].share_of(test::stick::chest), 0.5);
}

}  // namespace ved
