#include "on_a_cube.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {

using Placing = test::OnACube;

TEST_F(Placing, AMovedObjectStandsOnTheSurfaceByItsBase) {
  look_at_three_sides();
  desk.run({"cursor at=-500,0,0", "add.cube size=50"});
  desk.move(desk.at({-500, 0, 0}));
  desk.keys({"G", "F"});
  desk.move(desk.at({100, 200, 0}));
  desk.keys({"Enter"});
  EXPECT_EQ(bounds(bench.work().scene.objects[1].mesh).min, Vec3(75, 200, -25));
}

TEST_F(Placing, AxesFollowTheFaceAndStayForTheNextSelection) {
  desk.run({"select.all", "rotate by=0,0,30", "select.polygons ids=4"});
  const Mat3 turn = rotation_xyz({0, 0, 30});
  desk.keys({"Alt+F", "G", "Z", "1", "0", "0", "Enter"});
  EXPECT_NEAR(volume(desk.mesh()), 400.0 * 400 * 500, 1e-3);
  desk.keys({"4", "S", "Z", "2", "Enter"});
  EXPECT_NEAR(glm::distance(desk.mesh().dots[7] - desk.mesh().dots[6], turn[1] * 1000.0), 0, 1e-9);
}

TEST_F(Placing, ASoftSelectionTakesItsNeighborsPartOfTheWay) {
  desk.run({"select.dots ids=7"});
  desk.keys({"Shift+O"});
  bench.tools.set_soft_radius(800);
  bench.stage.sketch(ViewId::main);
  desk.finish_job();
  EXPECT_GE(bench.stage.sketch(ViewId::main).discs.size(), 7U);
  desk.keys({"G", "Y", "1", "0", "0", "Enter"});
  EXPECT_EQ(desk.mesh().dots[7].y, 300);
  EXPECT_EQ(desk.mesh().dots[4].y, 250);  // Half the radius away.
}

TEST_F(Placing, RepeatingADuplicateAndItsMoveMakesARow) {
  desk.keys({"4", "Ctrl+A", "Shift+D", "G", "X", "5", "0", "0", "Enter", "F4", "F4"});
  ASSERT_EQ(bench.work().scene.objects.size(), 4U);
  EXPECT_EQ(bounds(bench.work().scene.objects[3].mesh).center(), Vec3(1500, 0, 0));
  desk.run({"select.objects ids=0"});
  desk.keys({"Up", "F4"});
  EXPECT_EQ(bench.work().scene.objects.size(), 4U);
}

TEST_F(Placing, ACopyPastesIntoAnotherWindow) {
  std::string shared;
  test::Desk other;
  other.bench.clipboard =
      bench.clipboard = {[&] { return shared; }, [&](const std::string& text) { shared = text; }};
  other.run({"add.pyramid", "color rgb=123456"});
  other.keys({"Ctrl+C"});
  desk.keys({"Ctrl+V"});
  const Scene& scene = bench.work().scene;
  EXPECT_EQ(scene.objects.at(1).name, "Pyramid");
  EXPECT_EQ(scene.palette[scene.objects[1].mesh.styles[0].color].color, Rgb::from_hex(0x123456));

  other.run({"select.polygons ids=0"});
  other.keys({"Ctrl+C"});
  desk.keys({"Ctrl+V"});
  EXPECT_EQ(scene.objects.size(), 2U);
  EXPECT_EQ(scene.objects[1].mesh.polygon_count(), 6U);
}

class Mirrored : public test::OnACube {
 protected:
  void SetUp() override {
    OnACube::SetUp();
    desk.run({"mirror live=yes"});
  }
};

TEST_F(Mirrored, ADotOfTheImageFollowsTheHand) {
  desk.drag(desk.at({-200, 200, 200}), desk.at({-300, 300, 200}));
  EXPECT_EQ(bounds(desk.mesh()).max, Vec3(300, 300, 200));
  desk.keys({"Left"});
  EXPECT_EQ(bounds(desk.mesh()).max.x, 310);
}

TEST_F(Mirrored, WhatIsBoxedInTheImageFollowsTheKeysThere) {
  const Vec2 corner = desk.at({-200, 200, 200}).pixel;
  desk.drag({.pixel = corner - 30.0}, {.pixel = corner + 12.0});
  desk.keys({"Left"});
  EXPECT_EQ(bounds(desk.mesh()).max.x, 210);
}

TEST_F(Mirrored, AFaceOfTheImageIsPulledOutward) {
  bench.views.viewpoint(ViewId::main).angles = {20, 40, 0};
  desk.keys({"Alt+T"});
  desk.drag(desk.at({-200, 0, 0}), desk.at({-300, 0, 0}));
  EXPECT_EQ(bounds(desk.mesh()).max.x, 300);
}

TEST_F(Mirrored, TheCountsHaveBothHalves) {
  EXPECT_EQ(bench.stage.counts().dots, 12U);
  EXPECT_EQ(bench.stage.counts().polygons, 10U);
  EXPECT_EQ(bench.stage.counts().corners, 40U);
}

TEST_F(Mirrored, TurningAllFacesRaisesBothWings) {
  desk.run({"select.mode to=polygons", "select.all", "rotate by=0,0,20"});
  const Object& object = bench.work().scene.objects[0];
  EXPECT_EQ(object.mirror, Mirror());
  EXPECT_NEAR(bounds(object.mesh).max.y, 200 * (cos_sin(20).x + cos_sin(20).y), 1e-9);
}

TEST_F(Mirrored, OnlyAWholeObjectMovesThePlane) {
  desk.keys({"Ctrl+A", "Right"});
  EXPECT_EQ(bench.work().scene.objects[0].mirror, Mirror());
  EXPECT_NE(bench.prompts.message.text.find("stopped at the plane"), std::string::npos);
  desk.keys({"4", "Right"});
  EXPECT_EQ(bench.work().scene.objects[0].mirror.value().at, 10);
}

TEST_F(Placing, MirrorShowsTheHalfThatItWillDrop) {
  desk.run({"select.all", "move by=50,0,0"});
  bench.start(any_command("mirror"));
  desk.finish_job();
  bench.preview.show({bench.prompts.form.value()});
  desk.finish_job();
  EXPECT_EQ(bounds(bench.prompts.doomed).min.x, -150);
  EXPECT_EQ(bounds(bench.prompts.doomed).max.x, 0);
  EXPECT_EQ(bounds(desk.mesh()).min.x, -150);
}

TEST(Opening, ViewAndLightSuitTheFormat) {
  test::Desk desk;
  const auto expect = [&](const Vec3& angles, const Light& light) {
    EXPECT_EQ(desk.bench.views.viewpoint(ViewId::main).angles, angles) << desk.bench.document.name;
    EXPECT_EQ(desk.bench.work().scene.light, light) << desk.bench.document.name;
    EXPECT_FALSE(desk.bench.document.modified());
  };
  expect(showcase_angles, studio_light);
  open_or_create(desk.bench, desk.folder / "new.V10");
  expect(Vec3(0), Light());
  for (const auto& [name, angles, light] :
       {std::tuple("a.obj", showcase_angles, studio_light),
        std::tuple("a.ved", showcase_angles, Light()), std::tuple("a.v10", Vec3(0), Light())}) {
    save_scene(test::scene_of(test::manual_cube()), desk.folder / name);
    open_file(desk.bench, desk.folder / name);
    desk.finish_job();
    expect(angles, light);
  }
}

TEST(Opening, ADroppedSvgBecomesASolid) {
  test::Desk desk;
  take_dropped_file(
      desk.bench,
      desk.folder.write(
          "square.SVG",
          R"(<svg xmlns="http://www.w3.org/2000/svg"><rect width="8" height="8"/></svg>)"));
  desk.finish_job();
  EXPECT_NEAR(volume(desk.mesh()), 400.0 * 400 * 100, 1);
}

TEST(Exporting, AStarterGoesIntoANewFolder) {
  test::Desk desk;
  desk.run({"add.cube", "target name=gba"});
  export_starter(desk.bench);
  desk.choose("cube");
  EXPECT_TRUE(std::filesystem::exists(desk.folder / "cube/Makefile"));
}

TEST(Exporting, AGlbLeavesInMetersWithoutAWordOfTheMirror) {
  test::Desk desk;
  desk.run({"add.cube size=800", "triangulate", "mirror live=yes", "triangulate"});
  export_model(desk.bench);
  desk.choose("car.glb");
  EXPECT_TRUE(desk.bench.prompts.questions.empty());
  EXPECT_EQ(bounds(load_scene(desk.folder / "car.glb").scene).size(), Vec3(8));
  export_model(desk.bench);
  EXPECT_EQ(desk.bench.prompts.file_request.value().suggestion, desk.folder / "car.glb");
}

}  // namespace ved
