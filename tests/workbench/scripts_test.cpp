#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "ved/model/measure.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::test {
namespace {

struct LuaInTheWindow : testing::Test, Desk {
  /// Each text has another length, so the change shows however coarse the file's time is.
  void save_script(const std::string& text) {
    folder.write("box.lua", text + std::string(100 * ++saves, ' '));
    bench.scripts.follow_change();
    finish_job();
  }

  void drop_script(const std::string& text) {
    take_dropped_file(bench, folder.write("box.lua", text));
    finish_job();
  }

  Vec3 model_size() const { return bounds(bench.work().scene).size(); }

  std::size_t saves = 0;
};

constexpr const char* box_script =
    "ved.add.cube{size = {ved.parameter('x', 10), ved.parameter('y', 10), 10}}";

TEST_F(LuaInTheWindow, SavingRunsTheScriptAgainWithTheValuesThatWereChanged) {
  drop_script(box_script);
  bench.adjust(Invocation(*bench.editor().adjustable()).with("x", 30));
  finish_job();
  EXPECT_EQ(model_size(), Vec3(30, 10, 10));
  EXPECT_FALSE(bench.scripts.follow_change());

  save_script("\nerror 'typo'");
  EXPECT_EQ(bench.prompts.message.text, "box.lua:2: typo");
  EXPECT_EQ(model_size(), Vec3(30, 10, 10));

  save_script(
      "ved.add.cube{size = {ved.parameter('x', 1), ved.parameter('y', 2), ved.parameter('z', 3)}}");
  EXPECT_EQ(model_size(), Vec3(30, 2, 3));
  EXPECT_EQ(bench.editor().adjustable()->command->parameters.size(), 3U);
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(LuaInTheWindow, SavingOutlastsASelectionButNoEdit) {
  drop_script("error()");
  save_script(box_script);
  run({"select.none"});
  save_script("ved.add.cube{size = 7}");
  EXPECT_EQ(model_size(), Vec3(7));
  EXPECT_EQ(bench.editor().history().size(), 1U);

  run({"scale by=2"});
  save_script(box_script);
  EXPECT_EQ(model_size(), Vec3(14));
  EXPECT_THAT(bench.prompts.message.text, testing::HasSubstr("did not run again"));
}

TEST_F(LuaInTheWindow, CancelStopsALoopAndChangesNothing) {
  bench.timeouts = {{}, {}};
  take_dropped_file(bench, folder.write("loop.lua", "ved.add.cube() while true do end"));
  bench.update(0);
  bench.job.cancel();
  finish_job();
  EXPECT_EQ(bench.prompts.message.text, "canceled");
  EXPECT_TRUE(bench.work().scene.objects.empty());
}

TEST_F(LuaInTheWindow, AToolHasAMenuAndCanHaveAKey) {
  folder.write("my_box.lua", std::string("-- Adds a\n-- box.\n--\n-- More.\n") + box_script);
  bench.scripts.look_for_tools(folder.root());
  const Command& tool = find_command("script.my_box", bench.scripts.commands());
  EXPECT_EQ(tool.label + '/' + tool.help + '/' + tool.menu, "My box/Adds a box./Scripts");
  bench.settings.keymap.bind(tool, "Ctrl+Alt+B");
  keys({"Ctrl+Alt+B"});
  EXPECT_EQ(model_size(), Vec3(10));
}

TEST_F(LuaInTheWindow, AFileParameterIsAskedFor) {
  folder.write("size.txt", "25");
  drop_script("ved.add.cube{size = ved.read(ved.parameter('sizes', nil, {type = 'file'}))}");
  choose("size.txt");
  EXPECT_EQ(model_size(), Vec3(25));
}

TEST_F(LuaInTheWindow, AnExporterAsksWhereToWrite) {
  run({"add.cube"});
  drop_script("ved.write(#ved.model().polygons)");
  choose("faces.txt");
  EXPECT_EQ(folder.read("faces.txt"), "6");
}

}  // namespace
}  // namespace ved::test
