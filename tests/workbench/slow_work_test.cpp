// The window's rules for work that takes long. A command that waits to be let go stands for it.

#include <gtest/gtest.h>

#include <atomic>
#include <set>

#include "support/desk.hpp"
#include "ved/model/measure.hpp"

namespace ved::test {
namespace {

class SlowWork : public testing::Test {
 protected:
  SlowWork() {
    desk.run({"add.cube"});
    bench.patience = {std::chrono::milliseconds(0), std::chrono::milliseconds(0)};
    slow_move.edit = [this, move = slow_move.edit](Edit& edit) {
      ++begun;
      while (held) {
        edit.progress->report(0.5);
        std::this_thread::yield();
      }
      move(edit);
    };
  }

  Invocation move_by(double x) const { return Invocation(slow_move).with("by", Vec3(x, 0, 0)); }
  static double place_in(const Workspace& work) { return bounds(work.scene).center().x; }

  void let_go() {
    held = false;
    desk.finish_job();
  }

  std::atomic<bool> held = true;
  std::atomic<int> begun = 0;
  Command slow_move = find_command("move");
  Desk desk;
  Workbench& bench = desk.bench;
};

TEST_F(SlowWork, LeavesTheWindowFreeAndLaterCommandsFollowInOrder) {
  EXPECT_TRUE(bench.run(move_by(10)));
  bench.run(Invocation("scale").with("by", Vec3(2)).with("pivot", std::string("origin")));
  bench.run(move_by(1));
  bench.update(0);
  EXPECT_TRUE(bench.job.busy());
  EXPECT_EQ(place_in(bench.work()), 0);
  let_go();
  EXPECT_EQ(place_in(bench.work()), 21);
}

TEST_F(SlowWork, CancelStopsItAndWhatWaitedForIt) {
  bench.run(move_by(10));
  bench.run(Invocation("add.cone"));
  bench.job.cancel();
  desk.finish_job();
  EXPECT_EQ(bench.prompts.message.text, "canceled");
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(SlowWork, AFailureDropsWhatWaitedForIt) {
  bench.run(move_by(max_coordinate));
  bench.run(Invocation("add.cone"));
  let_go();
  EXPECT_TRUE(bench.prompts.message.is_error);
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(SlowWork, APreviewSkipsStaleRequestsAndIsShownButNotTaken) {
  for (int x = 1; x <= 50; ++x) bench.preview.show({move_by(x)});
  EXPECT_EQ(place_in(bench.shown()), 0);
  let_go();
  EXPECT_EQ(place_in(bench.shown()), 50);
  EXPECT_EQ(place_in(bench.work()), 0);
  EXPECT_LT(begun, 25);
  bench.preview.end();
  EXPECT_EQ(place_in(bench.shown()), 0);
}

TEST_F(SlowWork, ASlowPreviewIsStoppedForANewerOne) {
  bench.preview.show({move_by(1)});
  bench.preview.show({Invocation("move").with("by", Vec3(2, 0, 0))});
  desk.finish_job();
  EXPECT_EQ(place_in(bench.shown()), 2);
}

TEST_F(SlowWork, APreviewThatWasEndedNeverShows) {
  bench.preview.show({move_by(1)});
  held = false;
  bench.preview.end();
  bench.preview.show({Invocation("move").with("by", Vec3(max_coordinate))});
  desk.finish_job();
  EXPECT_TRUE(bench.preview.refused());
  EXPECT_EQ(place_in(bench.shown()), 0);
}

TEST_F(SlowWork, RunningWhatIsOnShowDoesNotWorkItOutAgain) {
  bench.preview.show({move_by(5)});
  let_go();
  bench.run(move_by(5));
  EXPECT_EQ(place_in(bench.work()), 5);
  EXPECT_EQ(begun, 1);
}

TEST_F(SlowWork, AnAmountTypedBeforeAnyPreviewIsReadyIsStillPulled) {
  desk.run({"select.facing direction=0,1,0"});
  desk.keys({"T", "5", "0", "Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * 400 * 450);
}

TEST_F(SlowWork, AGestureSnapsOnceTheModelIsReadyForIt) {
  desk.run({"dot.add at=500,333,0", "select.dots ids=7"});
  bench.settings.options.snap_dots = true;
  bench.tools.move(desk.at({200, 200, 200}));
  desk.keys({"G"});
  bench.tools.move(desk.at({500, 333, 0}));
  desk.finish_job();
  EXPECT_EQ(bench.shown().scene.objects[0].mesh.dots[7], Vec3(500, 333, 0));
}

TEST_F(SlowWork, ASoftSelectionsMarksComeForTheNewestRadius) {
  desk.run({"select.dots ids=7"});
  const auto discs = [&] { return bench.stage.sketch(ViewId::main).discs.size(); };
  const std::size_t others = discs();
  desk.keys({"Shift+O"});
  for (const double radius : {800, 450}) {
    bench.tools.set_soft_radius(radius);
    discs();
  }
  desk.finish_job();
  EXPECT_EQ(discs(), others + 3);  // The corner's neighbors are 400 away, and the next ones 566.
}

TEST(Dragging, OneDotAfterAnotherTakesThreeCopiesOfTheDots) {
  Desk desk;
  desk.run({"add.torus segments=40 rings=40"});
  std::set<const Vec3*> copies;
  for (int dot = 0; dot < 4; ++dot) {
    desk.run({fmt::format("select.dots ids={}", dot)});
    desk.bench.run(Invocation("move").with("by", Vec3(1, 0, 0)));
    desk.finish_job();
    desk.bench.recovery.flush();
    desk.bench.stage.frame(ViewId::main);
    for (const double y : {1, 2, 3}) {
      desk.bench.preview.show({Invocation("move").with("by", Vec3(0, y, 0))});
      desk.bench.stage.frame(ViewId::main);
      if (dot > 0) copies.insert(desk.bench.shown().scene.objects[0].mesh.dots.data());
    }
    desk.bench.preview.end();
    if (dot > 0) copies.insert(desk.mesh().dots.data());
  }
  EXPECT_EQ(copies.size(), 3U);
}

}  // namespace
}  // namespace ved::test
