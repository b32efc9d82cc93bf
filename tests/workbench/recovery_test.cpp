#include <gtest/gtest.h>

#include "support/desk.hpp"
#include "support/shapes.hpp"
#include "ved/io/formats.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

std::vector<Path> copies_in(const Path& folder) {
  std::vector<Path> copies;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".ved") copies.push_back(entry.path());
  }
  return copies;
}

}  // namespace

TEST(Recovery, KeepsAnOrdinaryFileUntilTheWorkIsSaved) {
  test::Desk desk;
  desk.run({"add.cube"});
  desk.bench.recovery.flush();
  const std::vector<Path> copies = copies_in(desk.folder / "recovery");
  ASSERT_EQ(copies.size(), 1U);
  EXPECT_TRUE(load_scene(copies[0]).scene == desk.bench.work().scene);

  desk.keys({"Ctrl+S"});
  desk.choose("cube.ved");
  desk.bench.recovery.flush();
  EXPECT_TRUE(std::filesystem::is_empty(desk.folder / "recovery"));
}

TEST(Recovery, GoesWhenTheWorkIsKnowinglyDiscarded) {
  test::Desk desk;
  desk.run({"add.cube"});
  desk.bench.recovery.flush();
  desk.keys({"Ctrl+Q"});
  desk.answer("Discard");
  desk.bench.recovery.flush();
  EXPECT_TRUE(std::filesystem::is_empty(desk.folder / "recovery"));
}

TEST(Recovery, TwoEditorsLeaveEachOthersCopiesAlone) {
  const test::Sandbox folder;
  Recovery first(folder.root());
  first.keep(test::scene_of(test::manual_cube()), std::nullopt);
  first.flush();
  EXPECT_TRUE(claim_abandoned_copies(folder.root()).empty());
  Recovery second(folder.root());
  second.keep({}, std::nullopt);
  second.flush();
  second.discard();
  second.flush();
  ASSERT_EQ(copies_in(folder.root()).size(), 1U);
  EXPECT_EQ(load_scene(copies_in(folder.root())[0]).scene.counts().dots, 8U);
}

TEST(Recovery, AnAbandonedCopyGoesToOneEditorAndStaysUntilSaved) {
  test::Desk desk;
  const Path folder = desk.folder / "recovery";
  Recovery(folder).keep(test::scene_of(test::manual_cube()), Origin{desk.folder / "cube.v10"});
  auto slots = claim_abandoned_copies(folder);
  ASSERT_EQ(slots.size(), 1U);
  EXPECT_TRUE(claim_abandoned_copies(folder).empty());

  recover(desk.bench, std::move(slots[0]));
  desk.finish_job();
  desk.bench.recovery.flush();
  EXPECT_TRUE(desk.bench.document.modified());
  EXPECT_EQ(copies_in(folder).size(), 1U);
  desk.keys({"Ctrl+S"});
  desk.bench.recovery.flush();
  EXPECT_EQ(desk.folder.read("cube.v10").size(), 124U);
  EXPECT_TRUE(copies_in(folder).empty());
}

TEST(Recovery, StillNoticesAChangeThatAnotherProgramMadeBefore) {
  for (const bool changed : {false, true}) {
    test::Desk desk;
    // The origin's name is stored in quotes, which a name may have too, except on Windows.
    const char* name = Path::preferred_separator == '/' ? "a \"ship\".ved" : "a ship.ved";
    const Path file = desk.folder.write(name, "as it was opened");
    const Origin origin{file, FileStamp::of(file)};
    if (changed) write_file(file, "theirs");
    Recovery(desk.folder / "recovery").keep({}, origin);
    recover(desk.bench, std::move(claim_abandoned_copies(desk.folder / "recovery").at(0)));
    desk.finish_job();
    EXPECT_EQ(desk.bench.document.path, file);
    EXPECT_EQ(desk.bench.document.changed_on_disk(), changed);
  }
}

TEST(Recovery, SaysWhenItCannotWrite) {
  const test::Sandbox folder;
  Recovery recovery(folder.write("file", "") / "recovery");
  recovery.keep({}, std::nullopt);
  recovery.flush();
  EXPECT_NE(recovery.failure(), "");
}

}  // namespace ved
