#include <gtest/gtest.h>

#include "on_a_cube.hpp"
#include "ved/model/measure.hpp"

namespace ved {

using MouseTools = test::OnACube;

TEST_F(MouseTools, DraggingADotIsOneUndoStepAndLandsOnTheGrid) {
  desk.drag(desk.at({200, 200, 200}), desk.at({303, 298, 200}));
  EXPECT_EQ(desk.mesh().dots[7], Vec3(300, 300, 200));
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(MouseTools, ADraggedDotSnapsToAnother) {
  desk.run({"dot.add at=333,11,77"});
  bench.run(Invocation(any_command("snap.dots")));
  desk.drag(desk.at({200, 200, 200}), desk.at({336, 14, 77}));
  EXPECT_EQ(desk.mesh().dots[7], Vec3(333, 11, 77));
}

TEST_F(MouseTools, ABoxTakesWhatIsVisibleOrReachesThrough) {
  desk.drag({.pixel = {1, 1}}, {.pixel = {639, 479}});
  EXPECT_EQ(bench.work().selection.size(), 4U);
  desk.keys({"Alt+Z"});
  desk.drag({.pixel = {1, 1}}, {.pixel = {639, 479}});
  EXPECT_EQ(bench.work().selection.size(), 8U);
}

TEST_F(MouseTools, AModalTransformTakesAnAxisAndANumber) {
  desk.keys({"3"});
  desk.click({0, 0, 200});
  desk.keys({"G", "Z", "1", "Keypad 0", "0", "Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * 400 * 500);
  desk.keys({"S", "3", "Escape"});
  EXPECT_DOUBLE_EQ(volume(bench.shown().scene.objects[0].mesh), 400.0 * 400 * 500);
  desk.keys({"4", "S", "X", "-", "2", "Enter", "R", "Y", "9", "0", "Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 800.0 * 400 * 500);
  EXPECT_EQ(bounds(desk.mesh()).size(), Vec3(500, 400, 800));
}

TEST_F(MouseTools, UndoDuringAModalTransformOnlyCancelsIt) {
  desk.keys({"Ctrl+A", "Right", "G", "5", "Ctrl+Z"});
  EXPECT_FALSE(bench.tools.in_gesture());
  EXPECT_EQ(bounds(bench.shown().scene).center(), Vec3(10, 0, 0));
}

TEST_F(MouseTools, NoDotIsPlacedUnseenInAHiddenObject) {
  desk.run({"object.hide"});
  desk.keys({"C"});
  EXPECT_EQ(desk.mesh().dot_count(), 8U);
  EXPECT_TRUE(bench.prompts.message.is_error);
}

TEST_F(MouseTools, ASlowAdjustmentRunsAsAJobAndIsStillOneStep) {
  desk.run({"add.torus"});
  bench.adjust(Invocation(*bench.editor().adjustable()).with("segments", 1000));
  desk.finish_job();
  EXPECT_EQ(bench.work().scene.objects.at(1).mesh.polygon_count(), 8000U);
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(MouseTools, TheGizmosArrowMovesAlongItsAxisAlone) {
  desk.keys({"Ctrl+A", "Alt+G"});
  Pointer arrow = desk.at({0, 0, 0});
  arrow.pixel.x += 60;
  desk.drag(arrow,
            {.pixel = arrow.pixel + desk.at({100, 170, 0}).pixel - desk.at({0, 0, 0}).pixel});
  EXPECT_EQ(bounds(desk.mesh()).center(), Vec3(100, 0, 0));
}

TEST_F(MouseTools, TheGizmosRingTurnsTheWayTheMouseGoes) {
  desk.keys({"Ctrl+A", "Alt+R"});
  const Vec2 middle = desk.at({0, 0, 0}).pixel;
  desk.drag({.pixel = middle + Vec2(80, 0)}, {.pixel = middle + Vec2(2, -80)});
  EXPECT_EQ(desk.mesh().dots[7], Vec3(-200, 200, 200));
}

TEST_F(MouseTools, AClickPlacesADotOnTheGrid) {
  desk.keys({"D"});
  desk.click({403, -297, 0});
  EXPECT_EQ(desk.mesh().dots[8], Vec3(400, -300, 0));
}

TEST_F(MouseTools, ALineCutsTheModelInTwo) {
  desk.keys({"K"});
  desk.drag(desk.at({-400, 100, 0}), desk.at({400, 104, 0}));
  EXPECT_EQ(desk.mesh().polygon_count(), 10U);
  EXPECT_EQ(desk.mesh().dots[8].y, 100);
}

TEST_F(MouseTools, TheEyedropperTakesAColorToPaintWith) {
  bench.views.viewpoint(ViewId::main).orbit({30, 0, 0});
  desk.keys({"Shift+I"});
  desk.click({0, 200, 0});
  desk.click({0, 0, 200});
  EXPECT_EQ(desk.mesh().styles[1].color, 5);
}

TEST(Viewpoint, ZoomingKeepsWhatIsUnderThePointer) {
  Viewpoint viewpoint;
  const Vec3 point(300, -120, 0);
  const Vec2 before = viewpoint.camera({800, 600}).project(point).value();
  viewpoint.zoom(viewpoint.camera({800, 600}), before, 3);
  EXPECT_LT(glm::distance(viewpoint.camera({800, 600}).project(point).value(), before), 1e-9);
}

TEST(Viewpoint, ItsAnglesReadAsTheyWereSet) {
  for (const Vec3 angles : {Vec3(22, -32, 0), Vec3(90, 40, 0), Vec3(-90, 0, 0), Vec3(0, 170, 0),
                            Vec3(130, 60, 0), Vec3(10, 20, 30)})
    EXPECT_LT(glm::distance(orbit_angles(orbit_rotation(angles)), angles), 1e-6) << to_text(angles);
  EXPECT_EQ(orbit_text(Viewpoint{.angles = showcase_angles}.camera({640, 480})), "-32, 22");
}

TEST(Viewpoint, AnyRotationComesBackFromItsAngles) {
  for (const Vec3 angles :
       {Vec3(30, 45, 60), Vec3(20, 90, 0), Vec3(-170, -90, 33), Vec3(0, 180, 0)}) {
    const Mat3 back = rotation_xyz(xyz_degrees(rotation_xyz(angles)));
    for (int column = 0; column < 3; ++column)
      EXPECT_LT(glm::distance(back[column], rotation_xyz(angles)[column]), 1e-9);
  }
}

}  // namespace ved
