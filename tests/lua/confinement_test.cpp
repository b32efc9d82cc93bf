#include <gmock/gmock.h>

#include "running.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

TEST(LuaConfinement, LeavesOutWhatReachesTheSystem) {
  EXPECT_EQ(printed_by("ved.show{io, os, package, debug, require, dofile, loadfile, string.dump}"),
            "{}");
  EXPECT_THAT(printed_by(R"(print(load("\27Lua", "c", "b")))"), HasSubstr("binary chunk"));
  EXPECT_THAT(lua_error_of("io.open 'a'"), HasSubstr("only the files that it is given"));
}

TEST(LuaConfinement, ReadsOnlyTheFilesThatAreGiven) {
  const Sandbox folder;
  const std::string colors = folder.write("colors.hex", "102030\n").generic_string();
  const std::string target = folder.write("own.target", "label = Own\n").generic_string();
  for (const char* call : {"ved.read(f)", "ved.import{file = f}", "ved.palette.load{file = f}",
                           "ved.add.text{text = 'a', font = f}", "ved.palette.save{file = f}"}) {
    EXPECT_THAT(lua_error_of(fmt::format("f = ved.parameter('f', '') {}", call), {{"f", colors}}),
                HasSubstr("only a file that the user gives it"));
  }
  for (const char* call : {"ved.target", "ved.fit_target"}) {
    EXPECT_THAT(lua_error_of(fmt::format("ved.add.cube() {}{{name = [[{}]]}}", call, target)),
                HasSubstr("only by its name"));
  }
  EXPECT_THAT(lua_error_of("ved.parameter('f', 'a.txt', {type = 'file'})"),
              HasSubstr("no default"));

  const std::string given = "f = ved.parameter('f', nil, {type = 'file'}) ";
  EXPECT_THAT(lua_error_of(given), HasSubstr("--set f=FILE"));
  EXPECT_EQ(
      printed_by(given + "ved.palette.load{file = f} print(ved.read(f), ved.get.palette()[0])",
                 {{"f", colors}}),
      "102030\n\t102030");
  EXPECT_THAT(lua_error_of(given + "ved.palette.save{file = f}", {{"f", colors}}),
              HasSubstr("can write only"));
}

TEST(LuaConfinement, WritesAFileOnlyIfTheRunSucceeds) {
  const Sandbox folder;
  const TypedValues given{{"f", (folder / "out.hex").string()}};
  const std::string save = "ved.palette.save{file = ved.parameter('f', nil, {type = 'output'})} ";
  EXPECT_THAT(lua_error_of(save + "error 'late'", given), HasSubstr("late"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out.hex"));
  run_lua(save, given);
  EXPECT_TRUE(std::filesystem::exists(folder / "out.hex"));
}

TEST(LuaConfinement, LimitsMemory) {
  EXPECT_EQ(lua_error_of("\nlocal s = ('x'):rep(1 << 30)"),
            "test.lua:2: a script can use at most 1,024 MiB of memory");
}

TEST(LuaConfinement, StopsEveryLoop) {
  for (const char* loop : {
           "forever()",
           "while true do pcall(forever) end",
           "while true do xpcall(forever, forever) end",
           "while true do pcall(ved.add.cube) end",
           "while true do coroutine.resume(coroutine.create(forever)) end",
           ("coroutine.wrap(function() local c <close> = setmetatable({}, {__close = forever}) "
            "forever() end)()"),
           "table.sort({1, 2}, forever)",
           "load(forever)",
           "load 'while true do end' ()",
           "('a'):rep(9999):find('.-.-.-.-.-.-b')",
           "('a'):rep(9999):gsub('a*a*a*a*a*b', '')",
       }) {
    int checks = 0;
    Progress progress([&] {
      if (++checks == 300) progress.cancel();
    });
    const std::string script = fmt::format("function forever() while true do end end;{}", loop);
    EXPECT_THROW(run_lua(script, {}, {}, &progress), Canceled) << loop;
  }
  EXPECT_THAT(lua_error_of("setmetatable({}, {__gc = print})"), HasSubstr("__gc"));
  EXPECT_THAT(lua_error_of("table.move({}, 1, 1 << 60, 1)"), HasSubstr("more than a table"));
  EXPECT_EQ(printed_by("print(#(''):rep(1 << 60))"), "0");
}

TEST(LuaSameEverywhere, KeysComeInOneOrder) {
  const std::string table = R"(local early, late, t, seen = {"early"}, {"late"}, {}, {}
    for _, key in ipairs{late, "b", 10, true, -1, "a", 2, early, 0.5, 1} do t[key] = 1 end )";
  const std::string order = R"({1, 2, 10, -1, 0.5, "a", "b", true, {"early"}, {"late"}})";
  for (const char* keys : {"pairs(t)", "next, t"}) {
    EXPECT_EQ(printed_by(table + fmt::format("for key in {} do seen[#seen + 1] = key t[key] = nil "
                                             "next(t) end ved.show(seen, next(t))",
                                             keys)),
              order + ", nil");
  }
}

TEST(LuaSameEverywhere, TextHasNoAddresses) {
  EXPECT_EQ(printed_by("local t = {} print(t, print, ('%s %5s'):format(t, {}), 0/0, -(0/0))"),
            "table: 1\tfunction: 3\ttable: 1 table: 2\tnan\tnan");
  EXPECT_THAT(lua_error_of("print(('%d%%p %p'):format(1, {}))"), HasSubstr("%p"));
}

TEST(LuaSameEverywhere, SortingKeepsEqualItemsInOrder) {
  EXPECT_EQ(lua_error_of(R"(for count = 0, 40 do
      local list = {}
      for i = 1, count do list[i] = {math.random(4), i} end
      table.sort(list, function(a, b) return a[1] < b[1] end)
      for i = 2, count do assert(list[i - 1][1] * 99 + list[i - 1][2] < list[i][1] * 99 + list[i][2]) end
    end)"),
            "no error");
}

TEST(LuaSameEverywhere, RandomNumbersAreThoseOfSplitMix64) {
  // The published first outputs for the state 0.
  EXPECT_EQ(printed_by("print(('%x %x'):format(math.random(0), math.random(0)))"),
            "e220a8397b1dcdaf 6e789e6aa1b965f4");
  EXPECT_EQ(printed_by(R"(local function draw(seed) math.randomseed(seed) return math.random() end
    local seen = {} for _ = 1, 99 do seen[math.random(-1, 1)] = true end
    ved.show(draw(7) == draw(7.0), draw(7) == draw(8), draw() == draw(), seen))"),
            "true, false, true, {true, [-1] = true, [0] = true}");
}

TEST(LuaSameEverywhere, NoiseIsSmoothAndSeeded) {
  EXPECT_EQ(lua_error_of(R"(local low, high = 0, 0
    for i = -500, 500 do
      local x, y = i / 37, i / 53
      local value = ved.noise(x, y, 0.3, 1)
      assert(math.abs(value - ved.noise(x + 1e-3, y, 0.3, 1)) < 4e-3)
      assert(value == ved.noise(x, y, 0.3, 1) and ved.noise(i, 2, 3) == 0)
      low, high = math.min(low, value), math.max(high, value)
    end
    assert(low < -0.4 and high > 0.4 and ved.noise(0.3, 0.4, 0.6, 1) ~= ved.noise(0.3, 0.4, 0.6, 2)))"),
            "no error");
}

TEST(LuaLibraries, AgreeWithLuaItself) {
  needs_unix("lua5.4");
  const Sandbox folder;
  const std::string script = source_path("tests/lua/like_lua.lua").string();
  const RunResult theirs = folder.run({"lua5.4", script});
  const RunResult ours = folder.ved({"edit", "--script", script, "-o", "out.ved"});
  ASSERT_EQ(theirs.status, 0) << theirs.err;
  const auto expected = split(theirs.out, '\n');
  const auto lines = split(ours.out, '\n');
  ASSERT_EQ(lines.size(), expected.size()) << ours.err;
  for (std::size_t i = 0; i < lines.size(); ++i) ASSERT_EQ(lines[i], expected[i]);
}

}  // namespace
}  // namespace ved::test
