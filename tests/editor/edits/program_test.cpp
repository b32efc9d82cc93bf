#include "editor/edits/scripted.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

TEST(EditProgram, RunsCommandsAndThenTheScript) {
  const Sandbox folder;
  folder.write(
      "top.txt",
      "\xEF\xBB\xBF# Raise the top\r\n\r\nselect.facing direction=0,1,0\r\nEXTRUDE Distance = 100");
  const RunResult result =
      folder.ved({"edit", "--script", "top.txt", "-c", "add.cube", "-o", "out.ved"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_TRUE(is_solid(merged_mesh(load_scene(folder / "out.ved").scene), 80e6));
}

TEST(EditProgram, TakesItsInputAfterTheCommandsAndCanOverwriteIt) {
  const Sandbox folder;
  save_scene(scene_of(manual_cube()), folder / "cube.v10");
  ASSERT_EQ(folder.ved({"edit", "-c", "scale by=2", "cube.v10", "-o", "cube.v10"}).status, 0);
  EXPECT_TRUE(is_solid(merged_mesh(load_scene(folder / "cube.v10").scene), 8 * cube_volume));
}

TEST(EditProgram, AFailureNamesThePlaceAndLeavesTheOutput) {
  const Sandbox folder;
  folder.write("out.ved", "old");
  folder.write("bad.txt", "add.cube\nextrood\n");
  const RunResult in_script = folder.ved({"edit", "--script", "bad.txt", "-o", "out.ved"});
  EXPECT_EQ(in_script.status, 1);
  EXPECT_THAT(in_script.err,
              HasSubstr("bad.txt: line 2: unknown command 'extrood'; did you mean 'extrude'?"));
  const RunResult in_option =
      folder.ved({"edit", "-c", "add.cube", "-c", "bevel amount=300", "-o", "out.ved"});
  EXPECT_THAT(in_option.err,
              HasSubstr("command 2 (bevel amount=300): the amount must be less than 200"));
  EXPECT_EQ(folder.read("out.ved"), "old");
}

TEST(CommandsProgram, ListsEveryCommand) {
  const Sandbox folder;
  const std::string plain = '\n' + folder.ved({"commands"}).out;
  const std::string json = folder.ved({"commands", "--json"}).out;
  for (const Command& command : script_commands()) {
    EXPECT_THAT(plain, HasSubstr('\n' + command.id));
    EXPECT_THAT(json, HasSubstr("\"id\": \"" + command.id + '"'));
  }
}

TEST(CommandsProgram, TheReferencePageIsCurrent) {
  EXPECT_TRUE(Sandbox().ved({"commands", "--markdown"}).out ==
              contents_of(source_path("docs/commands.md")))
      << "Run: build/ved commands --markdown > docs/commands.md";
}

}  // namespace
}  // namespace ved::test
