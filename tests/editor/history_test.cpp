#include "ved/editor/editor.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/measure.hpp"

namespace ved {

TEST(SceneDelta, RebuildsAnySceneFromAnother) {
  std::mt19937 random(7);
  const auto random_scene = [&] {
    Scene scene;
    for (unsigned count = random() % 3; count > 0; --count) {
      Mesh mesh = test::torus(60 + static_cast<int>(random() % 3), 50);
      mesh.dots.edit()[random() % mesh.dot_count()].x += 1;
      scene.objects.push_back({std::to_string(random() % 2), random() % 5 == 0 ? Mesh() : mesh});
    }
    return scene;
  };
  for (int round = 0; round < 40; ++round) {
    const Scene from = random_scene();
    const Scene to = random_scene();
    EXPECT_TRUE(SceneDelta(from, to).apply(from) == to) << round;
  }
}

TEST(History, AOneDotEditCostsABlockNotTheMesh) {
  Editor editor(test::scene_of(test::torus(400, 250)));
  editor.run("dot.set id=777 at=1,2,3");
  EXPECT_LT(editor.history().bytes(),
            editor.scene().objects[0].mesh.dot_count() * sizeof(Vec3) / 100);
  editor.undo();
  EXPECT_TRUE(editor.scene() == test::scene_of(test::torus(400, 250)));
}

TEST(History, CountsShapesButHoldsNoMeshForAKeyOnAPart) {
  Editor editor(test::scene_of(test::torus(200, 100)));
  const std::size_t mesh_bytes = editor.scene().objects[0].mesh.dot_count() * sizeof(Vec3);
  const SharedArray<Vec3> rest = editor.scene().objects[0].mesh.dots;
  for (const char* line : {"clip.add", "key.set turn=0,90,0", "dot.set id=7 at=1,2,3",
                           "dot.set id=7 at=4,5,6", "key.set move=1,0,0"})
    editor.run(line);
  EXPECT_TRUE(editor.scene().objects[0].mesh.dots.same_as(rest));
  EXPECT_LT(editor.history().bytes(), mesh_bytes / 20);
  editor.run("clip.erase");
  EXPECT_GT(editor.history().bytes(), mesh_bytes);
}

TEST(History, ForgetsTheOldestStepsPastItsCap) {
  History history(50'000);
  Workspace work{test::scene_of(test::torus(30, 20))};
  for (int step = 0; step < 20; ++step) {
    const Workspace before = work;
    work.scene.objects[0].mesh.dots.edit()[0].x += 1;
    history.record(std::to_string(step), before, work);
  }
  EXPECT_LE(history.bytes(), 50'000U);
  ASSERT_GT(history.size(), 0U);
  EXPECT_EQ(history.label(history.size() - 1), "19");
}

TEST(Editor, OnlyAChangeToTheSceneIsAnUndoStep) {
  Editor editor;
  for (const char* line :
       {"add.cube", "select.none", "cursor at=1,2,3", "select.all", "move by=0,0,0"})
    editor.run(line);
  EXPECT_EQ(editor.history().size(), 1U);
  editor.run("undo");
  EXPECT_TRUE(editor.scene().objects.empty());
  EXPECT_EQ(editor.history().revision(), Revision{});
  EXPECT_EQ(test::error_of([&] { editor.run("undo"); }), "nothing to undo");
}

TEST(Editor, AFailedCommandChangesNothing) {
  Editor editor;
  editor.run("add.cube");
  const Workspace before = editor.work();
  for (const char* line :
       {"scale by=1e12", "move by=nan,0,0", "add.cube size=1e99", "view.front"}) {
    EXPECT_THROW(editor.run(line), Error) << line;
  }
  EXPECT_TRUE(editor.work() == before);
  EXPECT_EQ(editor.log().size(), 1U);
}

TEST(Editor, AdjustingReplacesTheLastCommandAndRepeatingAddsToIt) {
  Editor editor;
  for (const char* line :
       {"add.cube size=400", "select.facing direction=0,1,0", "extrude distance=10"})
    editor.run(line);
  editor.amend(
      evaluate(editor.before_last(), Invocation(*editor.adjustable()).with("distance", 100.0)));
  EXPECT_DOUBLE_EQ(volume(editor.scene().objects[0].mesh), 400.0 * 400 * 500);
  EXPECT_EQ(editor.history().size(), 2U);
  editor.run("repeat");
  EXPECT_DOUBLE_EQ(volume(editor.scene().objects[0].mesh), 400.0 * 400 * 600);
}

TEST(Editor, AShelvedWorkspaceComesBackWhole) {
  for (const char* last : {"move by=0,7,0", "extrude distance=10", "erase", "select.none"}) {
    Editor editor;
    for (const char* line : {"add.torus", "add.cube size=400", "select.facing direction=0,1,0"})
      editor.run(line);
    const Workspace before = editor.work();
    const std::size_t steps = editor.history().size();
    editor.run(last);
    editor.shelve_before_last();
    EXPECT_TRUE(editor.before_last() == before) << last;
    editor.amend(evaluate(editor.before_last(), Invocation("add.cube")));
    EXPECT_EQ(editor.history().size(), steps + 1) << last;
    editor.undo();
    EXPECT_TRUE(editor.scene() == before.scene) << last;
  }
}

TEST(History, ErasingTheFirstOfManyObjectsCostsOnlyThatObject) {
  Editor editor;
  for (int cube = 0; cube < 1000; ++cube) editor.run("add.cube");
  const Scene whole = editor.scene();
  const std::size_t before = editor.history().bytes();
  for (int step = 0; step < 40; ++step) run_script(editor, "select.objects ids=0\nerase");
  // A cube is eight dots and six quads, and a step has a few hundred bytes of its own.
  EXPECT_LT(editor.history().bytes() - before, 40 * 4000U);
  for (int step = 0; step < 40; ++step) editor.undo();
  EXPECT_TRUE(editor.scene() == whole);
}

TEST(Editor, NamesStayApartThroughUndoingErasingAndRenaming) {
  Editor editor;
  const auto last_name_after = [&](std::string_view script) {
    run_script(editor, script);
    return editor.scene().objects.back().name;
  };
  EXPECT_EQ(last_name_after("add.cube\nadd.cube\nadd.cube"), "Cube 3");
  EXPECT_EQ(last_name_after("undo\nundo\nadd.cube"), "Cube 2");
  EXPECT_EQ(last_name_after("object.rename name=\"Cube 70\"\nadd.cube"), "Cube 71");
  EXPECT_EQ(last_name_after("select.objects ids=0\nerase\nadd.cube"), "Cube");
}

}  // namespace ved
