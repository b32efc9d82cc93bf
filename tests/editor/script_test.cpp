#include "ved/editor/script.hpp"

#include <gmock/gmock.h>

#include <map>

#include "support/sandbox.hpp"
#include "ved/editor/editor.hpp"

namespace ved {
using testing::HasSubstr;

TEST(Script, ReadsLinesAsPeopleTypeThem) {
  Editor clean;
  run_script(clean, "add.cube size=100\nmove by=1,2,3\ncolor rgb=ff0080\n");
  Editor typed;
  run_script(typed,
             "\xEF\xBB\xBF# a cube\r\n\r\n\tADD.Cube  Size = 100 # small\r\nmove by=1, 2, 3\rcolor "
             "rgb=#FF0080");
  EXPECT_TRUE(typed.scene() == clean.scene());
}

TEST(Script, AnErrorNamesTheLineAndTheNearestId) {
  Editor editor;
  EXPECT_EQ(test::error_of([&] { run_script(editor, "add.cube\n\nextrud distance=1"); }),
            "line 3: unknown command 'extrud'; did you mean 'extrude'?");
  EXPECT_THAT(test::error_of([&] { parse_command("cube"); }), HasSubstr("'add.cube'"));
  EXPECT_THAT(test::error_of([&] { parse_command("add.cube width=1"); }),
              HasSubstr("it takes size"));
  EXPECT_EQ(test::error_of([&] { parse_command("move"); }), "move needs by=");
  EXPECT_TRUE(editor.scene().objects.empty());
}

TEST(Script, ANameStaysTextOnItsCommandLine) {
  const std::string name = "a \"ship\" # \\ one,\nerase";
  const std::string line = command_line(Invocation("object.rename").with("name", name));
  const auto lines = parse_script(line);
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_EQ(lines[0].invocation.args.text("name"), name);
}

TEST(Script, RunsOfNumbersBecomeRanges) {
  const Invocation select = Invocation("select.dots").with("ids", Numbers{9, 0, 1, 2, 3, 4, 7});
  EXPECT_EQ(command_line(select), "select.dots ids=9,0..4,7");
  EXPECT_EQ(parse_command(command_line(select))->args.get<Numbers>("ids"),
            select.args.get<Numbers>("ids"));
}

TEST(Script, CompletesIdsAndParameters) {
  EXPECT_EQ(completion_of("add.cy"), "add.cylinder ");
  EXPECT_EQ(completion_of("add.cylinder seg"), "add.cylinder segments=");
  EXPECT_EQ(completion_of("add.cylinder radius=1 "), "add.cylinder radius=1 height=");
}

TEST(CommandTable, IdsAndKeysAreUnique) {
  std::map<std::string, std::string> owners;
  for (const Command& command : script_commands()) {
    EXPECT_TRUE(owners.emplace("id " + command.id, command.id).second) << command.id;
    for (const std::string& key : command.keys) {
      EXPECT_TRUE(owners.emplace(key, command.id).second)
          << key << ": " << command.id << " and " << owners[key];
      // Windows hides the Shift of a keypad digit.
      EXPECT_THAT(key, testing::Not(HasSubstr("Shift+Keypad")));
    }
  }
}

}  // namespace ved
