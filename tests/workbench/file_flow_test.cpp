#include "ved/workbench/file_flow.hpp"

#include <gmock/gmock.h>
#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <csignal>

#include "support/desk.hpp"
#include "support/shapes.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/check.hpp"

namespace ved {

class FileFlow : public testing::Test {
 protected:
  void open(const std::string& name) {
    open_or_create(bench, desk.folder / name);
    desk.finish_job();
  }

  test::Desk desk;
  Workbench& bench = desk.bench;
};

TEST_F(FileFlow, AFileThatDoesNotExistYetIsSavedThere) {
  open("NEW.V10");
  desk.run({"add.cube"});
  desk.keys({"Ctrl+S"});
  EXPECT_EQ(desk.folder.read("NEW.V10").size(), 124U);
  EXPECT_FALSE(bench.document.modified());
  desk.keys({"Ctrl+Z"});
  EXPECT_TRUE(bench.document.modified());
  desk.keys({"Ctrl+Y"});
  EXPECT_FALSE(bench.document.modified());
}

TEST_F(FileFlow, UnsavedWorkIsNotDroppedWithoutAQuestion) {
  desk.run({"add.cube"});
  desk.keys({"Ctrl+Q"});
  desk.answer("Cancel");
  EXPECT_FALSE(bench.prompts.quitting);
  desk.keys({"Ctrl+N"});
  desk.answer("Save");
  desk.choose("kept.ved");
  EXPECT_TRUE(bench.work().scene.objects.empty());
  EXPECT_EQ(load_scene(desk.folder / "kept.ved").scene.counts().polygons, 6U);
}

TEST_F(FileFlow, NothingFromAnEarlierDocumentCanEnterTheLog) {
  desk.run({"add.cube", "copy"});
  desk.keys({"Ctrl+N"});
  desk.answer("Discard");
  desk.keys({"Ctrl+V"});
  EXPECT_TRUE(bench.editor().log().empty());
}

TEST_F(FileFlow, AFailedLoadLeavesTheDocumentUntouched) {
  desk.run({"add.cube"});
  desk.folder.write("bad.v10", "\3");
  open("bad.v10");
  desk.answer("Discard");
  EXPECT_THAT(bench.prompts.questions.at(0).text, testing::HasSubstr("bad.v10"));
  EXPECT_EQ(desk.mesh().polygon_count(), 6U);
  EXPECT_TRUE(bench.document.modified());
}

TEST_F(FileFlow, CommandsForAFileThatFailsToOpenAreDropped) {
  open_file(bench, desk.folder.write("bad.v10", "\3"));
  bench.run(Invocation("add.cube"));
  desk.finish_job();
  EXPECT_TRUE(bench.job.failed());
  EXPECT_TRUE(bench.editor().log().empty());
  EXPECT_EQ(bench.prompts.questions.at(0).title, "Could not open the file");
}

TEST_F(FileFlow, AFailedSaveIsNoSuccess) {
  open("missing/a.ved");
  bool succeeded = false;
  bench.run(Invocation(any_command("file.save")), [&] { succeeded = true; });
  desk.finish_job();
  EXPECT_FALSE(succeeded);
  EXPECT_TRUE(bench.job.failed());
  EXPECT_TRUE(bench.prompts.message.is_error);
}

TEST_F(FileFlow, ASaveBehindAnEditWritesItsResult) {
  open("a.ved");
  bench.run(Invocation("add.cube"));
  save(bench);
  desk.finish_job();
  EXPECT_EQ(load_scene(desk.folder / "a.ved").scene.counts().polygons, 6U);
  EXPECT_FALSE(bench.document.modified());
}

TEST_F(FileFlow, OverwritingIsAskedFirst) {
  desk.folder.write("old.ved", "precious");
  desk.keys({"Ctrl+S"});
  desk.choose("old.ved");
  desk.answer("Cancel");
  EXPECT_EQ(desk.folder.read("old.ved"), "precious");
  desk.choose("old.ved");
  desk.answer("Replace");
  EXPECT_NO_THROW(load_scene(desk.folder / "old.ved"));
}

TEST_F(FileFlow, LossesAreToldBeforeTheyHappenAndVedIsOffered) {
  open("two.v10");
  desk.run({"add.cube size=401", "add.pyramid", "palette.set index=1 rgb=123456"});
  desk.keys({"Ctrl+S"});
  EXPECT_GE(bench.prompts.questions.at(0).points.size(), 3U);
  EXPECT_FALSE(std::filesystem::exists(desk.folder / "two.v10"));
  desk.answer("Save as .ved");
  EXPECT_EQ(bench.prompts.file_request.value().suggestion, desk.folder / "two.ved");
}

TEST_F(FileFlow, AnImportIsNotOverwrittenWithLessThanItHeld) {
  const std::string textured = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n";
  desk.folder.write("ship.obj", textured);
  open("ship.obj");
  EXPECT_DOUBLE_EQ(bench.views.grid_step, 0.1);
  desk.keys({"Ctrl+S"});
  EXPECT_EQ(desk.folder.read("ship.obj"), textured);
  EXPECT_EQ(bench.prompts.file_request.value().suggestion, desk.folder / "ship.ved");
}

TEST_F(FileFlow, AnObjIsSavedInItsDialectAndACopyAsTheOptionSays) {
  const auto is_linear = [&](const std::string& name) {
    return load_scene(desk.folder / name).dialect.linear_colors;
  };
  save_scene(test::scene_of(test::manual_cube()), desk.folder / "own.obj",
             {.dialect = {.linear_colors = true}});
  open("own.obj");
  desk.run({"add.pyramid"});
  desk.keys({"Ctrl+S"});
  EXPECT_FALSE(bench.document.modified());
  EXPECT_TRUE(is_linear("own.obj"));

  export_model(bench);
  desk.choose("usual.obj");
  EXPECT_FALSE(is_linear("usual.obj"));
  bench.start(any_command("option.linear-colors"));
  export_model(bench);
  desk.choose("asked.obj");
  EXPECT_TRUE(is_linear("asked.obj"));
}

TEST_F(FileFlow, ASmallModelCanBeSavedAsV10AtItsOwnSize) {
  desk.run({"add.cube size=41"});
  desk.keys({"Ctrl+S"});
  desk.choose("small.v10");
  desk.answer("Keep its size");
  desk.answer("Save anyway");
  EXPECT_EQ(bounds(load_scene(desk.folder / "small.v10").scene).max, Vec3(21));
}

TEST_F(FileFlow, RecoveredWorkOfVersion1IsSavedInItsFilesForm) {
  const Path file = desk.folder / "text.stl";
  save_scene(test::scene_of(test::manual_cube()), file, {.dialect = {.text = true}});
  const FileStamp stamp = FileStamp::of(file).value();
  std::filesystem::copy(test::source_path("tests/io/data/version-1.ved"), desk.folder / "copy.ved");
  desk.folder.write("copy.lock",
                    fmt::format("1 1 {} {} \"{}\"\n", stamp.time.time_since_epoch().count(),
                                stamp.size, file.string()));
  recover(bench, RecoverySlot::claim(desk.folder / "copy.ved"));
  desk.finish_job();
  desk.keys({"Ctrl+S"});
  desk.answer("Save anyway");
  EXPECT_FALSE(bench.document.modified());
  EXPECT_THAT(desk.folder.read("text.stl"), testing::StartsWith("solid "));
}

#ifndef _WIN32
TEST_F(FileFlow, ATerminalGetsTheUsualSignals) {
  const Path terminal =
      desk.folder.write("terminal", "#!/bin/sh\nkill -PIPE $$\necho ignored > \"$0.log\"\n");
  std::filesystem::permissions(terminal, std::filesystem::perms::owner_all);
  setenv("TERMINAL", terminal.c_str(), 1);
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  // The shell holds the pipe's writing end until it exits.
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  bench.run(Invocation(any_command("file.terminal")));
  EXPECT_FALSE(bench.prompts.message.is_error);
  close(ends[1]);
  char nothing = 0;
  EXPECT_EQ(read(ends[0], &nothing, 1), 0);
  close(ends[0]);
  std::signal(SIGPIPE, handler);
  EXPECT_FALSE(std::filesystem::exists(desk.folder / "terminal.log"));
}
#endif

TEST_F(FileFlow, APlyIsExportedAsTextIfTheOptionSays) {
  desk.run({"add.cube"});
  export_model(bench);
  desk.choose("usual.ply");
  EXPECT_THAT(desk.folder.read("usual.ply"), testing::StartsWith("ply\nformat binary_"));
  bench.start(any_command("option.text-files"));
  export_model(bench);
  desk.choose("asked.ply");
  EXPECT_THAT(desk.folder.read("asked.ply"), testing::StartsWith("ply\nformat ascii"));
}

TEST_F(FileFlow, AnotherProgramsChangeIsNoticedAndCanBeReloaded) {
  open("shared.ved");
  desk.run({"add.pyramid"});
  desk.keys({"Ctrl+S"});
  save_scene(test::scene_of(test::torus(8, 4)), desk.folder / "shared.ved");
  desk.keys({"Ctrl+S"});
  desk.answer("Cancel");
  desk.run({"add.cube"});
  EXPECT_FALSE(follow_outside_change(bench) || follow_outside_change(bench));
  notice_outside_change(bench);
  desk.answer("Reload");
  EXPECT_EQ(desk.mesh().polygon_count(), 32U);
}

TEST_F(FileFlow, WithoutUnsavedEditsAChangedFileReloadsAsAnUndoStep) {
  open("shared.ved");
  desk.run({"add.pyramid"});
  desk.keys({"Ctrl+S"});
  bench.views.viewpoint(ViewId::main).distance = 77;
  save_scene(test::scene_of(test::torus(8, 4)), desk.folder / "shared.ved");
  EXPECT_FALSE(follow_outside_change(bench)) << "it may still be changing";
  EXPECT_TRUE(follow_outside_change(bench));
  desk.finish_job();
  EXPECT_EQ(desk.mesh().polygon_count(), 32U);
  EXPECT_FALSE(bench.document.modified());
  EXPECT_EQ(bench.views.viewpoint(ViewId::main).distance, 77);
  desk.keys({"Ctrl+Z"});
  EXPECT_EQ(desk.mesh().polygon_count(), 5U);
  EXPECT_TRUE(bench.document.modified());
}

TEST_F(FileFlow, AChangeThatCannotBeReadLeavesTheDocumentAndIsTriedOnce) {
  open("shared.ved");
  desk.run({"add.pyramid"});
  desk.keys({"Ctrl+S"});
  desk.folder.write("shared.ved", "{");
  follow_outside_change(bench);
  EXPECT_TRUE(follow_outside_change(bench));
  desk.finish_job();
  EXPECT_TRUE(bench.prompts.message.is_error);
  EXPECT_EQ(desk.mesh().polygon_count(), 5U);
  EXPECT_FALSE(follow_outside_change(bench));
  EXPECT_TRUE(bench.document.modified()) << "it is the last good version";
  save_scene(test::scene_of(test::torus(8, 4)), desk.folder / "shared.ved");
  follow_outside_change(bench);
  EXPECT_TRUE(follow_outside_change(bench));
}

TEST_F(FileFlow, ADenseModelOpensWithoutAMarkOnEveryDot) {
  for (const auto& [sides, is_marked] : {std::pair(8, true), std::pair(40, false)}) {
    save_scene(test::scene_of(test::torus(sides, sides)), desk.folder / "ring.obj");
    open("ring.obj");
    EXPECT_EQ(bench.stage.render_options(ViewId::main).overlay->dots, is_marked);
  }
}

TEST_F(FileFlow, AVersionThatIsNoLongerOnDiskCountsAsUnsaved) {
  open("mine.ved");
  desk.keys({"C", "Ctrl+S"});
  desk.folder.write("mine.ved", "theirs");
  desk.keys({"C"});
  notice_outside_change(bench);
  desk.answer("Keep mine");
  desk.keys({"Ctrl+Z"});
  EXPECT_TRUE(bench.document.modified());

  desk.keys({"Ctrl+S"});
  desk.answer("Overwrite");
  std::filesystem::remove(desk.folder / "mine.ved");
  notice_outside_change(bench);
  EXPECT_TRUE(bench.document.modified());
}

#ifndef _WIN32
TEST_F(FileFlow, AFullDiskLeavesTheFileWholeAndTheDocumentUnsaved) {
  open("full.ved");
  desk.keys({"Ctrl+S"});
  const std::string before = desk.folder.read("full.ved");
  desk.run({"add.torus"});
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  desk.keys({"Ctrl+S"});
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(bench.prompts.questions.at(0).title, "Could not save the file");
  EXPECT_EQ(desk.folder.read("full.ved"), before);
  EXPECT_TRUE(bench.document.modified());
}
#endif

TEST_F(FileFlow, ADroppedModelCanJoinTheDocument) {
  save_scene(test::scene_of(test::manual_cube()), desk.folder / "cube.obj");
  desk.run({"add.pyramid"});
  take_dropped_file(bench, desk.folder / "cube.obj");
  desk.answer("Add");
  EXPECT_EQ(bench.work().scene.counts().polygons, 5U + 6);
  desk.keys({"Ctrl+Z"});
  EXPECT_EQ(bench.work().scene.counts().polygons, 5U);
}

TEST_F(FileFlow, TheCameraAndTheGridFollowAnImport) {
  save_scene(test::scene_of(test::box(Vec3(9), Vec3(11))), desk.folder / "small.obj");
  bench.run(Invocation("import").with("file", (desk.folder / "small.obj").string()));
  desk.finish_job();
  EXPECT_EQ(bench.views.viewpoint(ViewId::main).target, Vec3(10));
  EXPECT_LT(bench.views.viewpoint(ViewId::main).distance, 10);
  EXPECT_DOUBLE_EQ(bench.views.grid_step, 0.1);
}

TEST(Samples, AreClosedSolidsWithoutErrors) {
  EXPECT_GE(sample_assets().size(), 6U);
  for (const Asset& sample : sample_assets()) {
    const Scene scene = parse_scene(sample.bytes, sample.name).scene;
    for (const Object& object : scene.objects) {
      if (object.mesh.dots.empty()) continue;
      EXPECT_TRUE(is_closed(baked_mesh(object))) << sample.name;
      EXPECT_GT(volume(baked_mesh(object)), 0) << sample.name;
      for (const ops::Finding& finding : ops::check(object))
        EXPECT_EQ(finding.severity, ops::Severity::remark)
            << sample.name << ": " << finding.message;
    }
  }
}

}  // namespace ved
