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
    bench.timeouts = {std::chrono::milliseconds(0), std::chrono::milliseconds(0)};
    slow_down(slow_move);
    slow_down(slow_extrude);
  }

  void slow_down(Command& command) {
    command.edit = [this, usual = command.edit](Edit& edit) {
      ++begun;
      while (held) {
        edit.progress->report(0.5);
        std::this_thread::yield();
      }
      usual(edit);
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
  Command slow_extrude = find_command("extrude");
  Desk desk;
  Workbench& bench = desk.bench;
};

TEST_F(SlowWork, LeavesTheWindowFreeAndLaterCommandsFollowInOrder) {
  bench.run(move_by(10));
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

TEST_F(SlowWork, OnlySuccessLeadsToTheActionForIt) {
  std::vector<double> places;
  const auto note_place = [&] { places.push_back(place_in(bench.work())); };
  bench.run(move_by(1), note_place);
  bench.job.cancel();
  desk.finish_job();
  for (const double x : {2.0, 3.0, max_coordinate}) bench.run(move_by(x), note_place);
  let_go();
  bench.run(Invocation("redo"), note_place);
  desk.finish_job();
  EXPECT_EQ(places, (std::vector<double>{2, 5}));
}

TEST_F(SlowWork, EvenTheQuickestEditEndsOnlyInAFrame) {
  bench.timeouts.for_job = std::chrono::hours(1);
  bench.run(Invocation("move").with("by", Vec3(1, 0, 0)));
  EXPECT_EQ(place_in(bench.work()), 0);
  bench.update(0);
  EXPECT_EQ(place_in(bench.work()), 1);
}

TEST_F(SlowWork, AJobSeesTheDocumentAsItWasWhenItsTurnCame) {
  double seen = -1;
  bench.job.start("Looking", [&](const Snapshot& snapshot, Progress&) {
    while (held) std::this_thread::yield();
    return [&seen, place = place_in(snapshot.work)](Workbench&) { seen = place; };
  });
  desk.run({"move by=7,0,0"});
  let_go();
  EXPECT_EQ(seen, 0);
}

TEST_F(SlowWork, AnUndoOrAnAdjustmentNeedsNothingMoreOfTheEditor) {
  desk.run({"move by=1,0,0", "move by=2,0,0"});
  bench.editor().shelve_before_last();
  const LazyWorkspace undone = basis_of({Invocation("undo")}, bench.editor());
  const LazyWorkspace before = basis_of({move_by(5), Basis::before_last}, bench.editor());
  bench.replace_document(Document::empty());
  EXPECT_EQ(place_in(undone()), 1);
  EXPECT_EQ(place_in(before()), 1);
}

TEST_F(SlowWork, ADragDuringAJobFollowsIt) {
  desk.run({"select.mode to=dots", "select.all"});
  bench.run(move_by(100));
  bench.tools.press(desk.at({300, 200, 200}));
  bench.tools.move(desk.at({400, 200, 200}));
  bench.tools.release(desk.at({400, 200, 200}));
  let_go();
  EXPECT_FALSE(bench.tools.in_gesture());
  EXPECT_GT(place_in(bench.work()), 150);
}

TEST_F(SlowWork, AReleaseDuringAJobCountsEvenIfThatIsCanceled) {
  desk.run({"select.mode to=dots", "select.none"});
  bench.tools.press({.pixel = {1, 1}});
  bench.tools.move({.pixel = {639, 479}});
  bench.job.start("Waiting", [](const Snapshot&, Progress& progress) -> Job::OnSuccess {
    for (;; std::this_thread::yield()) progress.check();
  });
  bench.tools.release({.pixel = {639, 479}});
  bench.job.cancel();
  desk.finish_job();
  EXPECT_EQ(bench.work().selection.size(), 7U);
}

TEST_F(SlowWork, APullThatEndsBeforeItsFirstPreviewStillCounts) {
  desk.run({"select.facing direction=0,1,0"});
  bench.tools.move(desk.at({0, 200, 0}));
  bench.start(slow_extrude);
  bench.tools.move(desk.at({0, 300, 0}));
  bench.tools.press(desk.at({0, 300, 0}));
  let_go();
  EXPECT_EQ(bounds(desk.mesh()).max.y, 300);
}

TEST_F(SlowWork, EscCancelsAPullThatWaitsToEnd) {
  desk.run({"select.facing direction=0,1,0"});
  bench.start(slow_extrude);
  desk.keys({"5", "Enter", "Escape"});
  EXPECT_FALSE(bench.tools.in_gesture());
  EXPECT_EQ(bench.editor().history().size(), 1U);
  EXPECT_FALSE(bench.work().selection.empty());
}

TEST_F(SlowWork, PlayingAndStoppingWaitForAJob) {
  desk.run({"clip.add", "clip.use"});
  bench.run(move_by(1));
  bench.playback.play();
  let_go();
  EXPECT_TRUE(bench.playback.playing());

  bench.job.start("Failing", [](const Snapshot&, Progress&) -> Job::OnSuccess { fail("no"); });
  bench.playback.stop();
  desk.finish_job();
  EXPECT_FALSE(bench.playback.playing());
}

TEST_F(SlowWork, APolygonThatIsRefusedKeepsItsCornersAndAsksForNoColor) {
  desk.run({"object.hide"});
  desk.keys({"Shift+C", "0", "Space"});
  for (const double x : {400, 500}) desk.click({x, 0, 0});
  desk.keys({"Enter"});
  ASSERT_TRUE(bench.prompts.message.is_error);
  EXPECT_FALSE(bench.prompts.dialog_request);
  EXPECT_TRUE(bench.tools.hint().starts_with("Dots 0 new new")) << bench.tools.hint();
}

TEST_F(SlowWork, ABackgroundTaskThatFailsSaysSo) {
  Task<int> task;
  task.start([](Progress&) -> int { throw std::bad_alloc(); });
  bench.prompts.poll(task, "count", deadline_in(std::chrono::hours(1)));
  EXPECT_EQ(bench.prompts.message.text, "could not count: out of memory");
  EXPECT_TRUE(bench.prompts.message.is_error);
}

TEST_F(SlowWork, APreviewDuringAJobStartsFromItsResult) {
  bench.run(move_by(1));
  bench.preview.show({Invocation("move").with("by", Vec3(2, 0, 0))});
  let_go();
  EXPECT_EQ(place_in(bench.shown()), 3);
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
      desk.finish_job();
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
