#include <gmock/gmock.h>

#include <algorithm>

#include "running.hpp"
#include "ved/lua/reference.hpp"
#include "ved/model/measure.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Workspace after_plain(std::string_view script) {
  Editor editor;
  run_script(editor, script);
  return editor.work();
}

TEST(LuaCommands, MakeWhatThePlainScriptMakes) {
  const Workspace plain = after_plain(
      "add.cube size=100,200,300 stand=yes\nselect.polygons ids=0,2\ninset amount=10 each=yes\n"
      "repeat\ncolor rgb=123456\ncolor.use index=3\nselect.edges ids=0-1\nbevel amount=2\nundo\n"
      "cursor at=1,2,3\nadd.text text=Hi side-color=4\ndraw.lines points=0,0,0/9,0,0\n"
      "select.none\nfill-holes");
  const Outcome outcome = run_lua(R"(
    ved.add.cube{size = {100, 200, 300}, stand = true}
    ved.select.polygons{ids = {0, 2.0}} ved.inset{amount = 10, each = "yes"}
    ved.repeat_() ved.color{rgb = 0x123456} ved.color.use{index = 3}
    ved.select.edges{ids = {{1, 0}}} ved.bevel{amount = 2} ved.undo()
    ved.cursor{at = {x = 1, y = 2, z = 3}} ved.add.text{text = "Hi", side_color = 4}
    ved.draw.lines{points = {{0, 0, 0}, ved.vector(9)}} ved.select.none() ved.fill_holes{})");
  EXPECT_TRUE(outcome.work.scene == plain.scene);
  EXPECT_EQ(outcome.work.cursor, Vec3(1, 2, 3));
}

TEST(LuaCommands, AreAllThereAndAllDefined) {
  const std::string listing = R"(
    for name, value in pairs(ved) do
      if type(value) == "function" or getmetatable(value).__call then print(name) end
      if type(value) == "table" then for member in pairs(value) do print(name .. "." .. member) end end
    end)";
  std::vector<std::string> names;
  lua::Script script({"list.lua", listing},
                     [&](std::string_view name) { names.emplace_back(name); });
  script.first_run({}, {}, lua::Unsuited::refused);
  for (const Command& command : script_commands()) {
    std::string name = command.id == "repeat" ? "repeat_" : command.id;
    std::ranges::replace(name, '-', '_');
    EXPECT_THAT(names, testing::Contains(name));
    EXPECT_THAT(command.id,
                testing::Not(testing::AnyOf("parameter", "read", "show", "noise", "vector", "get",
                                            "model", "write", "add.mesh")));
  }
  const std::string definitions = lua::definitions();
  for (const std::string& name : names) {
    EXPECT_TRUE(definitions.find("\nfunction ved." + name + '(') != std::string::npos ||
                definitions.find("\nved." + name + " = {}") != std::string::npos)
        << name;
  }
  EXPECT_EQ(lua_error_of(definitions), "no error");
}

TEST(LuaReference, IsUpToDate) {
  EXPECT_TRUE(lua::reference_page() == contents_of(source_path("docs/lua-commands.md")))
      << "Run: build/ved commands --lua --markdown > docs/lua-commands.md";
  EXPECT_TRUE(lua::definitions() == contents_of(source_path("docs/examples/ved.d.lua")))
      << "Run: build/ved commands --lua > docs/examples/ved.d.lua";
}

TEST(LuaErrors, NameTheFileAndTheLine) {
  for (const auto& [line, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"x = = 1", "unexpected symbol"},
           {"local a = nil + 1", "arithmetic on a nil value"},
           {"error 'mine'", "mine"},
           {"error({})", "a table"},
           {"ved.add.cub{}", "did you mean ved.add.cube?"},
           {"ved.add.cube{sise = 1}", "no parameter 'sise'"},
           {"ved.add.cube(100)", "ved.add.cube{size = ...}"},
           {"ved.add.cube{size = 0/0}", "size must be"},
           {"ved.add.cone{segments = 3.5}", "a whole number, not 3.5"},
           {"ved.move{by = {1, 2}}", "by must be a point"},
           {"ved.color{index = true}", "not this boolean"},
           {"ved.extrude()", "select"},
           {"ved.get.dot(0)", "no object"},
           {"local v = ved.vector(1) + nil", "nil"},
           {"local p = 2 ^ {}", "arithmetic on a table value"},
           {"local function f() f() end f()", "stack overflow"},
           {"coroutine.yield()", "outside a coroutine"},
           {"ved.add.mesh{dots = {{0, 0, 1/0}}}", "dots[1] must be"},
           {"ved.add.mesh{dots = {{0, 0, 0}}, polygons = {{0}}}", "from 1 to 1"},
           {"ved.add.mesh{dots = {{0, 0, 0}}, polygons = {{1}}, colors = {1, 2}}", "2 colors"},
           {"ved.model()", "for exporters"}}) {
    EXPECT_THAT(lua_error_of("-- A comment\n" + line),
                testing::AllOf(testing::StartsWith("test.lua:2: "), HasSubstr(cause)));
  }
}

TEST(LuaErrors, CanBeCaught) {
  EXPECT_EQ(printed_by("print((pcall(ved.extrude))) ved.add.cube() print(#ved.get.objects())"),
            "false/1");
}

TEST(LuaScript, IsOneUndoStepThatCanBeReplayed) {
  const Sandbox folder;
  lua::Script script(lua::read_source(folder.write("my row.lua", R"(
    local name = ved.parameter("name", "a")
    for i = 1, ved.parameter("count", 2) do ved.add.cube{at = {500 * i, 0, 0}} end
    ved.object.rename{name = name} assert(ved.get.document().object_count < 9))")));
  Editor editor;
  editor.accept(script.first_run(editor.work(), {{"name", "\"b\" c"}}, lua::Unsuited::refused));
  editor.amend(evaluate(editor.before_last(), Invocation(*editor.adjustable()).with("count", 5)));
  EXPECT_EQ(editor.scene().objects.size(), 5U);
  EXPECT_EQ(editor.scene().objects[4].name, "\"b\" c");

  Editor replay;
  run_script(replay, script_of(editor.log()), nullptr, {lua::lua_command()});
  EXPECT_TRUE(replay.scene() == editor.scene());

  EXPECT_THROW(editor.run(Invocation(script.command()).with("count", 4)), Error);
  EXPECT_TRUE(replay.scene() == editor.scene());
  editor.undo();
  EXPECT_TRUE(editor.scene().objects.empty());
}

TEST(LuaScript, MayLeaveTheClipThatItBeganIn) {
  const Workspace posed = after_plain("add.cube\nclip.add name=a");
  Editor editor(posed, History());
  editor.run(Invocation(lua::lua_command()).with("code", std::string("ved.add.cone()")));
  EXPECT_TRUE(editor.work().moment.at_rest());
  EXPECT_FALSE(editor.work().is_confined);
  editor.undo();
  EXPECT_TRUE(editor.scene() == posed.scene);
}

TEST(LuaParameters, TakeTheirTypesFromTheirDefaults) {
  const std::string script = R"(ved.show(ved.parameter("n", 12, {min = 3, max = 20}),
    ved.parameter("size", 100), ved.parameter("on", true), ved.parameter("Text", "a"),
    ved.parameter("at", {0, 1, 0}), ved.parameter("way", "up", {choices = {"up", "down"}})))";
  EXPECT_EQ(printed_by(script), R"(12, 100, true, "a", {0, 1, 0}, "up")");
  EXPECT_EQ(printed_by(script, {{"n", "3"},
                                {"size", "2.5"},
                                {"on", "no"},
                                {"text", "7"},
                                {"at", "1,2,3"},
                                {"way", "Down"}}),
            R"(3, 2.5, false, "7", {1, 2, 3}, "down")");
  EXPECT_THAT(lua_error_of(script, {{"n", "21"}}), HasSubstr("from 3 to 20"));
  EXPECT_THAT(lua_error_of(script, {{"m", "1"}}), HasSubstr("no parameter 'm'; it takes n, size"));
}

TEST(LuaMesh, GoesInAndComesOutTheSame) {
  const Outcome outcome = run_lua(R"(
    ved.add.mesh{dots = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}}, colors = {1, 2, 3, 4},
                 polygons = {{1, 3, 2}, {1, 2, 4}, {1, 4, 3}, {2, 3, 4}}}
    ved.add.mesh(ved.get.mesh()))");
  const Objects& objects = outcome.work.scene.objects;
  EXPECT_NEAR(volume(objects[0].mesh), 36, 1e-9);
  EXPECT_EQ(objects[0].mesh.styles[3].color, 4);
  EXPECT_TRUE(objects[1].mesh == objects[0].mesh);
}

TEST(LuaDocument, CanBeRead) {
  const Workspace work = after_plain(
      "add.cube size=100 at=50,0,0 color=2\nobject.rename name=Box\nclip.add name=hop seconds=2\n"
      "key.set move=0,0,0\nclip.time at=1\nkey.set move=0,80,0\nselect.facing direction=0,1,0");
  EXPECT_EQ(printed_by(R"(
    local part = ved.get.selection()[1]
    local top = ved.get.polygon(part.polygons[1], part.object)
    ved.show(#part.dots, #part.edges, top.normal.y, top.center, top.color, ved.get.dot(top.dots[1]).y)
    ved.show(ved.get.object("Box").max, ved.get.clips(), ved.get.document().time)
    ved.show(ved.get.pose().move, ved.get.pose(0, "hop", 0).move, ved.get.measures().max.y)
    ved.show(ved.get.palette()[ved.get.color_index "010203"], ved.get.document().color))",
                       {}, work),
            "4, 4, 1.0, {50, 50, 0}, 2, 50.0/"
            "{100, 50, 50}, {{loops = true, name = \"hop\", seconds = 2.0}}, 1.0/"
            "{0, 80, 0}, {0, 0, 0}, 130.0/\"010203\", 2");
}

TEST(LuaVectors, Calculate) {
  EXPECT_EQ(printed_by(R"(local v = ved.vector(3, 4, 0)
    ved.show(v:length(), v:unit(), 2 * v - {1, 1, 1}, v:cross{0, 0, 1}, v:dot(v), v:lerp({5, 0, 0}, 0.5))
    v.z = 1 print(v[3], (v:rotated({0, 0, 5}, 90) - {-4, 3, 1}):length() < 1e-12))"),
            "5.0, {0.6, 0.8, 0}, {5, 7, -1}, {4, -3, 0}, 25, {4, 2, 0}/1\ttrue");
}

TEST(LuaConsole, TellsLuaFromCommands) {
  for (const char* line : {"ved.add.cube{size = 1}", "1 + 2", "for i = 1, 2 do end", "print(1"})
    EXPECT_TRUE(lua::as_lua_line(line, script_commands())) << line;
  for (const char* line : {"add.text text=\"(a)\"", "undo", "cub", "cub size=3", "# (a)", " "})
    EXPECT_FALSE(lua::as_lua_line(line, script_commands())) << line;
  EXPECT_EQ(
      evaluate({},
               lua::as_lua_line("{1 + 2} -- sum", script_commands()).value_or(Invocation("undo")))
          .notes,
      Notes{"{3}"});
}

TEST(LuaProgram, TakesValuesAndWritesNothingAfterAnError) {
  const Sandbox folder;
  folder.write("a.lua",
               "ved.add.cube{size = ved.parameter('size', 1)}\nprint(ved.get.measures().area)");
  const RunResult run =
      folder.ved({"edit", "--script", "a.lua", "--set", "size=10", "-o", "a.ved"});
  EXPECT_EQ(run.out, "600.0\n") << run.err;
  EXPECT_TRUE(std::filesystem::exists(folder / "a.ved"));
  EXPECT_THAT(folder.ved({"edit", "--script", "a.lua", "--set", "size=-1", "-o", "b.ved"}).err,
              HasSubstr("a.lua:1: size must be"));
  EXPECT_FALSE(std::filesystem::exists(folder / "b.ved"));
  EXPECT_EQ(folder.ved({"edit", "--set", "size=1", "-o", "b.ved"}).status, 2);
}

}  // namespace
}  // namespace ved::test
