#include "ved/model/posing.hpp"
#include "on_a_cube.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "workbench/views/pose_marks.hpp"

namespace ved {

class Posing : public test::OnACube {
 protected:
  void SetUp() override {
    OnACube::SetUp();
    desk.run({"select.objects ids=0", "clip.add", "clip.time at=0.5"});
  }

  Bounds bounds_at(double time) const {
    return bounds(posed_scene(bench.work().scene, {ClipId(0), time}));
  }
};

TEST_F(Posing, TheKeypadSetsAKeyAndLeavesTheRestShape) {
  desk.keys({"Keypad 8"});
  EXPECT_EQ(bounds_at(0.5).center(), Vec3(0, 10, 0));
  EXPECT_EQ(bounds_at(0.25).center(), Vec3(0, 5, 0));
  EXPECT_EQ(bounds(desk.mesh()).center(), Vec3(0));
}

TEST_F(Posing, APartTurnsAboutThePivotThatWasClicked) {
  desk.keys({"Alt+P"});
  EXPECT_TRUE(bench.work().moment.at_rest());
  desk.click({198, 198, 200});
  desk.run({"clip.use name=Clip", "clip.time at=0.5"});
  EXPECT_EQ(bench.tools.kind(), ToolKind::select);
  desk.keys({"R", "Z", "1", "8", "0", "Enter"});
  EXPECT_EQ(bounds_at(0.5).center(), Vec3(400, 400, 0));
}

TEST_F(Posing, ADotIsPickedAndDraggedWhereThePoseHasIt) {
  desk.run({"move by=100,0,0", "select.none", "select.mode to=dots"});
  desk.drag(desk.at({300, 200, 200}), desk.at({300, 300, 200}));
  EXPECT_EQ(bounds_at(0.5).max, Vec3(300, 300, 200));
  EXPECT_EQ(bounds_at(0).max, Vec3(200));
}

TEST_F(Posing, PlayingIsNoEditAndStopsOnAFrame) {
  desk.run({"move by=100,0,0"});
  const std::size_t logged = bench.editor().log().size();
  desk.keys({"F9"});
  bench.update(0.76);
  EXPECT_NEAR(bench.stage.selection_bounds().center().x, 52, 1e-9);
  EXPECT_EQ(bench.editor().log().size(), logged);
  desk.keys({"F9"});
  EXPECT_EQ(bench.work().moment.time, 0.25);
}

TEST_F(Posing, AClipThatPlaysOnceStopsAtItsEnd) {
  desk.run({"clip.set loop=no"});
  desk.keys({"F9"});
  bench.update(3);
  EXPECT_FALSE(bench.playback.playing());
  EXPECT_EQ(bench.work().moment.time, 1);
}

TEST_F(Posing, ExtrudeGoesBackToTheRestShape) {
  desk.run({"move by=100,0,0", "select.facing direction=0,1,0"});
  desk.keys({"T", "5", "0", "Enter"});
  EXPECT_TRUE(bench.work().moment.at_rest());
  EXPECT_EQ(bounds_at(0.5).max, Vec3(300, 250, 200));
}

TEST_F(Posing, AMirroredHalfCycleLeavesNoJumpAtTheLoop) {
  desk.run({"clip.use", "move by=500,0,0", "duplicate", "move by=-1000,0,0", "clip.use name=Clip",
            "key.set object=0 move=0,0,30", "clip.time at=0.5", "key.set object=0 move=0,0,-30",
            "key.copy by=0.5 mirror=yes keys=0@0,0@0.5"});
  EXPECT_EQ(pose_of(bench.work().scene, ObjectId(1), {ClipId(0), 0}).move, Vec3(0, 0, -30));
  EXPECT_EQ(pose_of(bench.work().scene, ObjectId(1), {ClipId(0), 0.5}).move, Vec3(0, 0, 30));
}

TEST_F(Posing, OnionSkinsShowTheNeighboringKeys) {
  desk.run({"move by=100,0,0"});
  const std::size_t bare = bench.stage.sketch(ViewId::main).strokes.size();
  bench.settings.options.onion_skins = true;
  bench.stage.sketch(ViewId::main);
  desk.finish_job();
  EXPECT_GE(bench.stage.sketch(ViewId::main).strokes.size(), bare + 12);
}

TEST_F(Posing, OnionSkinsCanBeCanceled) {
  desk.run({"move by=100,0,0"});
  Progress progress;
  progress.cancel();
  EXPECT_THROW(neighboring_poses(bench.work(), bench.work().moment, progress), Canceled);
}

}  // namespace ved
