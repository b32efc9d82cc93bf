#include <gtest/gtest.h>

#include "on_a_cube.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"

namespace ved {
namespace {

/// Object 1 is a cap on the cube, 2 is their group, and 3 an instance at x = 500 that faces away.
class SceneTools : public test::OnACube {
 protected:
  void make_two_towers() {
    desk.run({"add.cube size=100 at=0,250,0", "select.objects ids=0,1", "group", "instance",
              "rotate by=0,180,0", "move by=500,0,0", "select.none"});
    bench.views.fit(bench.stage.scene_bounds());
    bench.views.viewpoint(ViewId::main).look_from(Side::front);
  }

  void double_click(const Vec3& point) {
    desk.click(point);
    Pointer second = desk.at(point);
    second.double_click = true;
    desk.drag(second, second);
  }

  std::vector<int> selected() const {
    std::vector<int> ids;
    for (const auto& [id, picked] : bench.work().selection.parts) ids.push_back(static_cast<int>(id));
    return ids;
  }
};

TEST_F(SceneTools, AClickSelectsTheGroupAndADoubleClickGoesIntoIt) {
  make_two_towers();
  desk.click({0, 250, 50});
  EXPECT_EQ(selected(), std::vector{2});
  EXPECT_EQ(bench.stage.selection_bounds().size(), Vec3(400, 500, 400));
  double_click({0, 250, 50});
  EXPECT_EQ(selected(), std::vector{1});
  desk.click({0, 0, 200});
  EXPECT_EQ(selected(), std::vector{0});
  desk.click({500, 0, 200});
  EXPECT_EQ(selected(), std::vector{3});
  desk.drag({.pixel = {1, 1}}, {.pixel = {639, 479}});
  EXPECT_EQ(selected(), (std::vector{2, 3}));
}

TEST_F(SceneTools, APartThatIsPickedInAnInstanceMovesAsItIsSeenThere) {
  make_two_towers();
  double_click({500, 250, 50});
  ASSERT_EQ(selected(), std::vector{1});
  EXPECT_EQ(bench.tools.center_point(), Vec3(500, 250, 0));
  desk.keys({"G", "X", "3", "0", "Enter"});
  EXPECT_EQ(bounds(bench.work().scene.objects[1].mesh).center(), Vec3(-30, 250, 0));
}

TEST_F(SceneTools, AFaceOfAnInstanceIsPulledAndPaintedInTheSource) {
  make_two_towers();
  desk.keys({"3"});
  desk.click({500, 0, 200});
  desk.keys({"G", "Z", "5", "0", "Enter"});
  EXPECT_EQ(bounds(desk.mesh()).min.z, -250);
  desk.run({"color.use index=5"});
  bench.tools.use(ToolKind::fill);
  desk.click({500, 0, 250});
  const auto painted = std::ranges::find(desk.mesh().styles, 5, &Style::color);
  ASSERT_NE(painted, desk.mesh().styles.end());
  EXPECT_EQ(desk.mesh().dots[desk.mesh().polygon(PolygonId(painted - desk.mesh().styles.begin()))[0]].z, -250);
}

TEST_F(SceneTools, TheBrushStandsInstancesAlongItsStroke) {
  desk.run({"add.cube size=10 at=0,900,0"});
  look_at_three_sides();
  bench.tools.use(ToolKind::scatter);
  desk.drag(desk.at({-150, 200, 0}), desk.at({150, 200, 0}));
  EXPECT_EQ(selected(), std::vector{1});
  const std::vector<ObjectId> made = instances_in(bench.work().scene);
  EXPECT_GT(made.size(), 10U);
  const std::vector<Bounds> boxes = instance_bounds(bench.work().scene);
  for (const ObjectId id : made) {
    EXPECT_NEAR(boxes[id].min.y, 200, 1e-5);
    EXPECT_LT(std::abs(boxes[id].center().z), 130);
  }
}

TEST_F(SceneTools, AKitItemStandsWhereItIsClicked) {
  bench.tools.kit_item = desk.folder / "crate.obj";
  Editor crate;
  crate.run("add.cube size=50");
  save_scene(crate.scene(), bench.tools.kit_item);
  look_at_three_sides();
  bench.tools.use(ToolKind::kit);
  desk.click({-100, 200, 100});
  desk.click({100, 200, 100});
  ASSERT_EQ(instances_in(bench.work().scene).size(), 1U);
  EXPECT_EQ(instance_bounds(bench.work().scene)[2].center(), Vec3(100, 225, 100));
}

}  // namespace
}  // namespace ved
