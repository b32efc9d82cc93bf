#include <gmock/gmock.h>

#include <atomic>

#include "editor/edits/scripted.hpp"
#include "support/block_figures.hpp"
#include "support/sandbox.hpp"
#include "ved/io/formats.hpp"

namespace ved::test {
namespace {

/// Cancels the work at its first check, its last, and some between.
void expect_to_stop(const std::function<void(Progress*)>& work) {
  std::atomic<std::size_t> checks = 0;
  Progress counting([&] { ++checks; });
  work(&counting);
  ASSERT_GT(checks, 0U);
  for (const std::size_t quarter : {0, 1, 2, 3, 4}) {
    std::atomic<std::size_t> left = (checks - 1) * quarter / 4;
    Progress progress([&] {
      if (left-- == 0) progress.cancel();
    });
    EXPECT_THROW(work(&progress), Canceled) << "after " << quarter << " quarters";
  }
}

void expect_commands_to_stop(std::string_view setup, std::initializer_list<const char*> lines) {
  const Scripted user(setup);
  for (const char* line : lines) {
    SCOPED_TRACE(line);
    expect_to_stop(
        [&](Progress* progress) { evaluate(user.work(), *parse_command(line), progress); });
  }
}

TEST(Cancel, StopsTheToolsForPolygons) {
  expect_commands_to_stop("add.torus; select.facing direction=0,0,1 angle=80",
                          {"bevel amount=1", "extrude",
                           "inset amount=1", "solidify thickness=1",
                           "subdivide",      "cut",
                           "triangulate",    "decimate polygons=100",
                           "two-sided",      "erase",
                           "separate",       "orient",
                           "first-corners",  "weld distance=60",
                           "merge-polygons", "bend",
                           "jitter",         "array",
                           "drop",           "move by=1,2,3 soft=50",
                           "mirror",         "select.coplanar",
                           "fill-holes",     "fix kind=warped",
                           "add.sphere",     "add.text"});
}

TEST(Cancel, StopsTheToolsForEdges) {
  expect_commands_to_stop("add.torus; select.edges ids=0-1; select.ring",
                          {"loop-cut", "connect", "sweep radius=1", "subdivide", "select.loop",
                           "select.ring", "select.grow"});
}

TEST(Cancel, StopsWorkOnWholeObjects) {
  expect_commands_to_stop("add.torus; add.sphere; select.all",
                          {"union", "subtract", "intersect", "decimate polygons=50",
                           "knife points=-99,9,300/99,0,300 look=0,0,-1"});
  expect_commands_to_stop("add.cube; add.cube size=100; move by=400,0,0", {"draw-order.apply"});
  expect_commands_to_stop("add.cube; subdivide levels=4", {"fit-target name=pico8"});
}

TEST(Cancel, StopsRigging) {
  expect_commands_to_stop("add.torus; joint.add at=0,0,0; joint.add at=200,0,0",
                          {"skin", "joint.add at=200,0,99", "joint.move to=190,0,0"});
  const Scripted user("", scene_of(fused(person_with_arms_out())));
  expect_to_stop(
      [&](Progress* progress) { evaluate(user.work(), Invocation("rig.add"), progress); });
}

TEST(Cancel, StopsOpeningAndSavingAndLeavesNoFile) {
  const Sandbox folder;
  const Scene scene = Scripted("add.torus").scene();
  for (const std::string name : {"a.ved", "a.obj", "a.stl", "a.ply", "a.off", "a.glb"}) {
    SCOPED_TRACE(name);
    Progress canceled;
    canceled.cancel();
    EXPECT_THROW(save_scene(scene, folder / name, {}, &canceled), Canceled);
    EXPECT_FALSE(std::filesystem::exists(folder / name));
    save_scene(scene, folder / name);
    expect_to_stop([&](Progress* progress) { load_scene(folder / name, progress); });
  }
}

TEST(Cancel, APhaseTakesItsShareOfTheFractionAndHearsOfACancel) {
  Progress whole;
  Phase second_half(&whole, 0.5, 1);
  report(Phase(second_half, 0.5, 1), 0.5);
  EXPECT_EQ(whole.fraction(), 0.875);
  report(Phase(&whole), 0.1);
  EXPECT_EQ(whole.fraction(), 0.875);
  whole.cancel();
  EXPECT_THROW(stop_if_canceled(second_half), Canceled);
  EXPECT_NO_THROW(report(Phase(nullptr, 0, 1), 0.5));
}

TEST(Cancel, AWatchedLoopMovesTheFractionAndStopsSoon) {
  Progress progress;
  std::size_t last = 0;
  const auto loop = [&] {
    for (const DotId dot : watched(IdRange<DotId>(100'000), &progress, 0.2, 0.4)) {
      if (dot == 50'000) progress.cancel();
      last = dot;
    }
  };
  EXPECT_THROW(loop(), Canceled);
  EXPECT_THAT(last, testing::AllOf(testing::Ge(50'000U), testing::Lt(51'000U)));
  EXPECT_NEAR(progress.fraction(), 0.3, 0.01);
}

}  // namespace
}  // namespace ved::test
