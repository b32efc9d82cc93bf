#include "editor/edits/scripted.hpp"

namespace ved::test {
namespace {

/// A cube with a shape key that doubles its size.
Scene growing_cube() {
  Scene scene = scene_of(manual_cube());
  scene.objects[0].mesh.edit_shapes() = {scene.objects[0].mesh.dots};
  return scene;
}

TEST(Origins, ADotThatDividesGetsTheOffsetOfItsPlace) {
  for (const char* commands :
       {"subdivide levels=2", "cut normal=1,2,3 point=10,0,0",
        "select.edges ids=0-1; loop-cut cuts=2 slide=0.3", "triangulate; merge-polygons", "mirror",
        "select.polygons ids=1; separate; select.all; join; weld", "select.dots ids=2; erase"}) {
    const Mesh mesh = Scripted(commands, growing_cube()).model();
    ASSERT_EQ(mesh.shapes().size(), 1) << commands;
    for (const DotId dot : mesh.dot_ids())
      EXPECT_LT(glm::distance(mesh.shapes()[0][dot], mesh.dots[dot]), 1e-9) << commands;
  }
}

TEST(Origins, ADotThatGrowsFromAnotherMovesWithIt) {
  for (const char* tool : {"extrude distance=30", "inset amount=30", "bevel amount=30"}) {
    const Mesh mesh =
        Scripted(fmt::format("select.polygons ids=1; {}", tool), growing_cube()).model();
    ASSERT_GT(mesh.dot_count(), 8);
    for (const DotId dot : mesh.dot_ids())
      EXPECT_EQ(mesh.shapes().at(0)[dot], glm::sign(mesh.dots[dot]) * 200.0) << tool;
  }
}

TEST(Keys, ErasingTheFirstOfManyObjectsCostsOnlyThatOne) {
  Scene scene;
  for (int i = 1; i <= 500; ++i) scene.objects.push_back({"box", box(Vec3(0), Vec3(i))});
  Editor editor(scene);
  const ObjectKey second = editor.scene().objects[1].key;
  run_script(editor, "select.objects ids=0\nerase");
  EXPECT_EQ(editor.scene().objects[0].key, second);
  EXPECT_LT(editor.history().bytes(), 2000);
  editor.undo();
  EXPECT_TRUE(editor.scene() == scene);
  EXPECT_EQ(editor.scene().objects[1].key, second);
}

TEST(Keys, ACopyGetsOneOfItsOwn) {
  const Scripted user("add.cube; select.objects ids=0; duplicate");
  EXPECT_NE(user.scene().objects.at(1).key, user.scene().objects[0].key);
}

TEST(Cancel, StopsAToolBeforeItEnds) {
  const Scripted user("add.sphere; select.facing direction=0,1,0 angle=60");
  Progress progress;
  progress.cancel();
  for (const char* tool : {"extrude", "inset amount=1", "bevel amount=1", "subdivide", "loop-cut",
                           "decimate polygons=20"}) {
    EXPECT_THROW(evaluate(user.work(), parse_command(tool).value(), &progress), Canceled) << tool;
  }
}

}  // namespace
}  // namespace ved::test
