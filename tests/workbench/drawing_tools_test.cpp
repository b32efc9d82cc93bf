#include "on_a_cube.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/measure.hpp"

namespace ved {

class DrawingTools : public test::OnACube {
 protected:
  void SetUp() override {
    OnACube::SetUp();
    look_at_three_sides();
    desk.run({"color.use index=7"});
  }

  /// Of all polygons in the color in use.
  Vec3 drawn_area() const {
    Vec3 sum(0);
    for (const Object& object : bench.work().scene.objects) {
      for (const PolygonId id : object.mesh.polygon_ids()) {
        if (object.mesh.styles[id].color == 7) sum += area_vector({object.mesh, id});
      }
    }
    return sum;
  }
};

TEST_F(DrawingTools, TheCursorLandsOnFacesEdgesMiddlesAndDots) {
  desk.run({"select.all", "move by=3,3,3", "select.none"});
  desk.keys({"Alt+C"});
  for (const auto& [aimed, landed] :
       std::initializer_list<std::pair<Vec3, Vec3>>{{{102, 203, -2}, {100, 203, 0}},
                                                    {{98, 203, 203}, {100, 203, 203}},
                                                    {{6, 203, 203}, {3, 203, 203}},
                                                    {{200, 200, 203}, {203, 203, 203}}}) {
    desk.click(aimed);
    EXPECT_EQ(bench.work().cursor, landed);
  }
}

TEST_F(DrawingTools, ADotLandsOnASlopingFace) {
  desk.run({"select.all", "rotate by=-30,0,0", "select.none"});
  desk.keys({"D"});
  const Vec3 normal = rotation_xyz({-30, 0, 0})[2];
  desk.click(normal * 200.0 + Vec3(50, 0, 0));
  EXPECT_NEAR(glm::dot(desk.mesh().dots[8], normal), 200, 1e-9);
}

TEST_F(DrawingTools, APolygonTakesPlainClicksAndTheColorInUseAndFacesTheViewer) {
  desk.keys({"A"});
  for (const Vec3 corner : {Vec3(400, 0, 0), Vec3(400, 200, 0), Vec3(500, 0, 0), Vec3(400, 0, 0)})
    desk.click(corner);
  EXPECT_EQ(drawn_area(), Vec3(0, 0, 100 * 200 / 2.0));
  EXPECT_FALSE(bench.prompts.dialog_request);
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(DrawingTools, VedsPolygonToolAddsDotsTooAndStillAsksForAColor) {
  desk.keys({"Shift+C"});
  for (const Vec3 corner : {Vec3(400, 0, 0), Vec3(500, 0, 0), Vec3(200, 200, 200)})
    desk.click(corner);
  desk.keys({"Enter"});
  EXPECT_EQ(desk.mesh().dot_count(), 10U);
  EXPECT_EQ(bench.prompts.dialog_request, Dialog::color_chart);
}

TEST_F(DrawingTools, APathCanBeLeftAsLines) {
  desk.keys({"A"});
  for (const Vec3 corner : {Vec3(400, 0, 0), Vec3(400, 200, 0), Vec3(500, 0, 0)})
    desk.click(corner);
  desk.keys({"L"});
  EXPECT_EQ(desk.mesh().polygon_count(), 8U);
  EXPECT_EQ(desk.mesh().polygon(PolygonId(7)).size(), 2U);
}

TEST_F(DrawingTools, ARectangleIsDraggedOrClickedOrTyped) {
  desk.keys({"U"});
  desk.drag(desk.at({200, 100, 100}), desk.at({200, -100, 0}));
  EXPECT_EQ(drawn_area(), Vec3(200 * 100, 0, 0));
  desk.keys({"Ctrl+Z"});
  desk.click({-100, 200, 100});
  desk.click({100, 200, -100});
  EXPECT_EQ(drawn_area(), Vec3(0, 200 * 200, 0));
  desk.keys({"Ctrl+Z"});
  desk.click({-100, -100, 200});
  desk.keys({"3", "0", "X", "7", "0", "Enter"});
  EXPECT_EQ(drawn_area(), Vec3(0, 0, 30 * 70));
}

TEST_F(DrawingTools, ACircleIsDraggedOrTypedAndTheWheelSetsItsSides) {
  desk.keys({"Shift+Q"});
  desk.drag(desk.at({0, 0, 200}), desk.at({100, 0, 200}));
  EXPECT_NEAR(drawn_area().z, 3 * 100 * 100, 1e-6);
  desk.keys({"Ctrl+Z"});
  desk.click({0, 0, 200});
  EXPECT_TRUE(bench.tools.wheel(-8));
  desk.keys({"5", "0", "Enter"});
  EXPECT_NEAR(drawn_area().z, 2 * 50 * 50, 1e-6);
}

TEST_F(DrawingTools, AnOutlineSplitsItsFaceAndCanBePushedThrough) {
  desk.keys({"U"});
  desk.drag(desk.at({-100, -100, 200}), desk.at({100, 100, 200}));
  EXPECT_EQ(bench.work().scene.objects.size(), 1U);
  EXPECT_DOUBLE_EQ(area(desk.mesh()), 6.0 * 400 * 400);
  desk.keys({"T", "-", "4", "0", "0", "Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * (400 * 400 - 200 * 200));
  EXPECT_TRUE(is_closed(desk.mesh()));
}

TEST_F(DrawingTools, AnOutlineInsideAnotherMakesAHole) {
  desk.run({"draw.rectangle at=500,0,0", "draw.rectangle at=550,50,0 width=100 height=100"});
  EXPECT_EQ(drawn_area(), Vec3(0, 0, 200 * 200 - 100 * 100));
}

TEST_F(DrawingTools, WhatIsDrawnOnAMirrorsImageShowsOnBothHalves) {
  desk.run({"mirror live=yes"});
  desk.keys({"U"});
  desk.drag(desk.at({-160, -100, 200}), desk.at({-60, 100, 200}));
  EXPECT_EQ(drawn_area(), Vec3(0, 0, 100 * 200));
  EXPECT_EQ(bounds(desk.mesh()).min.x, 0);
}

TEST_F(DrawingTools, TheKnifeCutsAcrossFaces) {
  desk.keys({"Alt+K"});
  for (const Vec3 point : {Vec3(-200, 0, 200), Vec3(200, 0, 200), Vec3(200, 0, -200)})
    desk.click(point);
  desk.keys({"Enter"});
  EXPECT_EQ(desk.mesh().polygon_count(), 8U);
  EXPECT_TRUE(is_closed(desk.mesh()));
}

TEST_F(DrawingTools, ACutterIsDraggedAfterTheCutWithALiveResult) {
  bench.views.viewpoint(ViewId::main).look_from(Side::front);
  desk.run({"cursor at=400,0,0", "add.cube", "select.objects ids=1,0", "subtract"});
  desk.move(desk.at({460, 0, 0}));
  bench.tools.press(desk.at({460, 0, 0}));
  desk.move(desk.at({360, 0, 0}));
  EXPECT_DOUBLE_EQ(volume(shown_mesh()), 300.0 * 400 * 400);
  bench.tools.release(desk.at({360, 0, 0}));
  desk.finish_job();
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 300.0 * 400 * 400);
  EXPECT_EQ(bench.editor().history().size(), 2U);
}

TEST_F(DrawingTools, EscLeavesNothingBehind) {
  for (const char* key : {"Alt+K", "A", "U", "Shift+Q"}) {
    desk.keys({key});
    desk.click({0, 0, 200});
    desk.move(desk.at({100, 100, 200}));
    desk.keys({"Escape", "Enter"});
    EXPECT_EQ(bench.editor().history().size(), 0U) << key;
  }
}

}  // namespace ved
