#include <gmock/gmock.h>

#include "desktop.hpp"
#include "headless.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/measure.hpp"

namespace ved {
namespace {

std::string taps(const std::string& key, int times) {
  return fmt::format("key --repeat {} --delay 1 {} ", times, key);
}

std::size_t recovered_dots(const test::Desktop& desktop) {
  std::error_code none_yet;
  for (const auto& entry :
       std::filesystem::directory_iterator(desktop.folder / "state/ved/recovery", none_yet)) {
    if (entry.path().extension() == ".ved") return load_scene(entry.path()).scene.counts().dots;
  }
  return 0;
}

}  // namespace

TEST(RealWindow, ACubeFromKeypadAndMouseIsClosedAndFacesOutward) {
  test::Desktop desktop;
  desktop.start_ved({"cube.v10"});
  // xdotool types these with NumLock off, and KP_2 and KP_6 with it on.
  const std::string square = "key c " + taps("KP_6", 40) + "key c " + taps("KP_Up", 40) + "key c " +
                             taps("KP_Left", 40) + "key c ";
  desktop.hands(taps("KP_Left", 20) + taps("KP_Down", 20) + taps("KP_Add", 20) + square +
                taps("KP_2", 40) + taps("KP_Subtract", 40) + square);

  const std::vector<Vec3> dots{{-200, -200, 200}, {200, -200, 200},   {200, 200, 200},
                               {-200, 200, 200},  {-200, -200, -200}, {200, -200, -200},
                               {200, 200, -200},  {-200, 200, -200}};
  const std::vector<std::vector<int>> faces{{0, 1, 2, 3}, {5, 4, 7, 6}, {1, 5, 6, 2},
                                            {4, 0, 3, 7}, {3, 2, 6, 7}, {4, 5, 1, 0}};
  test::Headless layout;
  layout.desk.bench.views.viewpoint(ViewId::main).look_from(Side::front);
  for (std::size_t face = 0; face < faces.size(); ++face) {
    std::string steps = "key shift+c ";
    for (const int corner : {0, 1, 2, 3, 0}) {
      const ImVec2 place = layout.place_of(dots[faces[face][corner]]);
      steps += fmt::format("mousemove {:.0f} {:.0f} click 1 ", place.x, place.y);
    }
    desktop.hands(steps + fmt::format("key {} Return", face + 2));
  }
  desktop.hands("key f s f q");
  ASSERT_EQ(desktop.ved->end(0), 0);

  const Mesh cube = load_scene(desktop.folder / "cube.v10").scene.objects.at(0).mesh;
  EXPECT_EQ(cube.dots.to_vector(), dots);
  EXPECT_TRUE(is_closed(cube));
  EXPECT_DOUBLE_EQ(volume(cube), 400.0 * 400 * 400);
  EXPECT_EQ(cube.styles.to_vector(), (std::vector<Style>{{2}, {3}, {4}, {5}, {6}, {7}}));
  EXPECT_EQ(recovered_dots(desktop), 0U);
}

TEST(RealWindow, ShiftCtrlAndAltWorkWithTheMouse) {
  test::Desktop desktop;
  desktop.start_ved({"dots.v10"});
  const std::string next_dot = taps("KP_Right", 10) + "key c ";
  desktop.hands("key c " + next_dot + next_dot + next_dot);

  test::Headless layout;
  layout.desk.bench.views.viewpoint(ViewId::main).look_from(Side::front);
  const auto go_to = [&](double x, double y = 0) {
    const ImVec2 place = layout.place_of({x, y, 0});
    return fmt::format("mousemove {:.0f} {:.0f} ", place.x, place.y);
  };
  desktop.hands(go_to(0) + "click 1");
  desktop.hands("keydown shift " + go_to(100) + "click 1 " + go_to(200) + "click 1 keyup shift");
  desktop.hands("keydown ctrl " + go_to(100) + "click 1 keyup ctrl");
  // Without Alt, this would be a box around nothing, and would drop the selection.
  desktop.hands("keydown alt " + go_to(-300, 300) + "mousedown 1 " + go_to(-200, 200) +
                "mouseup 1 keyup alt");
  desktop.hands("key Delete ctrl+s ctrl+q");
  ASSERT_EQ(desktop.ved->end(0), 0);
  EXPECT_EQ(load_scene(desktop.folder / "dots.v10").scene.objects.at(0).mesh.dots.to_vector(),
            (std::vector<Vec3>{{100, 0, 0}, {300, 0, 0}}));
}

TEST(RealWindow, WorkNeverSavedIsOfferedAfterAKill) {
  test::Desktop desktop;
  desktop.start_ved();
  desktop.hands("key c Right c");
  ASSERT_TRUE(test::eventually([&] { return recovered_dots(desktop) == 2; }));
  desktop.ved->end(SIGKILL);

  desktop.start_ved();
  desktop.hands("key Return");
  ASSERT_TRUE(desktop.has_title("Untitled* - ved"));
  desktop.hands("key ctrl+s type found");
  desktop.hands("key Return");
  ASSERT_TRUE(desktop.has_title("found.ved - ved"));
  EXPECT_EQ(load_scene(desktop.folder / "found.ved").scene.counts().dots, 2U);
  EXPECT_TRUE(test::eventually(
      [&] { return std::filesystem::is_empty(desktop.folder / "state/ved/recovery"); }));
}

TEST(RealWindow, SigtermAndALostDisplayKeepTheLastEdit) {
  for (const bool loses_display : {false, true}) {
    test::Desktop desktop;
    desktop.start_ved();
    desktop.hands("key c");
    ASSERT_TRUE(desktop.has_title("Untitled* - ved"));
    if (loses_display) desktop.server->end(SIGTERM);
    EXPECT_NE(desktop.ved->end(loses_display ? 0 : SIGTERM), 128 + SIGKILL);
    EXPECT_EQ(recovered_dots(desktop), 1U) << loses_display;
  }
}

TEST(RealWindow, SavesOnARussianLayoutDespiteDamagedSettings) {
  test::Desktop desktop;
  desktop.folder.write("config/ved/settings.json", "{\"window\": [");
  desktop.use_layout("ru");
  desktop.start_ved({"dot.v10"});
  desktop.hands("key Cyrillic_es ctrl+Cyrillic_yeru");
  ASSERT_TRUE(
      test::eventually([&] { return std::filesystem::exists(desktop.folder / "dot.v10"); }));
  EXPECT_EQ(load_scene(desktop.folder / "dot.v10").scene.counts().dots, 1U);
}

TEST(RealWindow, KeysTypedDuringASlowCommandTakeEffectAfterIt) {
  test::Desktop desktop;
  desktop.start_ved({"cube.ved"});
  desktop.hands("key F12 type add.icosphere");
  desktop.hands("key space type subdivisions=8");
  desktop.hands("key Return type undo");
  desktop.hands("key Return type add.cube");
  desktop.hands("key Return ctrl+s");
  ASSERT_TRUE(
      test::eventually([&] { return std::filesystem::exists(desktop.folder / "cube.ved"); }));
  EXPECT_EQ(load_scene(desktop.folder / "cube.ved").scene.counts().polygons, 6U);
}

TEST(RealWindow, ACopyThatIsTooLargeForTheDesktopStillPastesHere) {
  test::Desktop desktop;
  ASSERT_EQ(desktop.folder.ved({"edit", "-o", "big.ved", "-c", "add.torus segments=500 rings=500"})
                .status,
            0);
  const Path file = desktop.folder / "big.ved";
  const std::uintmax_t size = std::filesystem::file_size(file);
  ASSERT_GT(size, 1U << 24);
  desktop.start_ved({"big.ved"});
  ASSERT_TRUE(desktop.has_title("big.ved - ved"));
  desktop.hands("key 4 ctrl+a ctrl+c ctrl+v ctrl+s");
  ASSERT_TRUE(test::eventually([&] { return std::filesystem::file_size(file) > size; }));
  EXPECT_EQ(load_scene(file).scene.counts().polygons, 500'000U);
}

TEST(RealWindow, ShowsItselfAgainAfterItWasOffTheScreen) {
  test::Desktop desktop;
  desktop.start_ved({"new.ved"});
  ASSERT_TRUE(test::eventually([&] { return desktop.brightness() > 10; }));
  desktop.hands("search --name new.ved windowmove 5000 0");
  ASSERT_TRUE(test::eventually([&] { return desktop.brightness() < 1; }));
  desktop.hands("search --name new.ved windowmove 0 0");
  EXPECT_TRUE(test::eventually([&] { return desktop.brightness() > 10; }));
}

TEST(RealWindow, TheLightThemeShowsAtOnceAndIsRemembered) {
  test::Desktop desktop;
  save_scene({}, desktop.folder / "old.ved");
  desktop.start_ved({"old.ved"});
  ASSERT_TRUE(test::eventually([&] { return desktop.brightness() > 10; }));
  const double dark = desktop.brightness();
  desktop.hands("key space type option.light");
  desktop.hands("key Return");
  EXPECT_TRUE(test::eventually([&] { return desktop.brightness() > dark + 30; }));
  desktop.hands("key ctrl+q");
  ASSERT_EQ(desktop.ved->end(0), 0);
  const Settings stored = load_settings(desktop.folder / "config/ved/settings.json");
  EXPECT_TRUE(stored.options.light_theme);
  EXPECT_EQ(stored.recent_files, std::vector<Path>{desktop.folder / "old.ved"});
}

TEST(RealWindow, ItsSizeFollowsXftDpiAndNotTheMonitors) {
  for (const auto& [xft_dpi, scale] : {std::pair("", 1.0), {"96", 1}, {"144", 1.5}, {"192", 2}}) {
    test::Desktop desktop("-screen 0 3840x2160x24 -dpi 280");
    if (*xft_dpi != '\0') {
      const std::string resources = fmt::format("Xcursor.size:\t48\nXft.dpi:\t{}\n", xft_dpi);
      ASSERT_EQ(desktop
                    .run({"xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set",
                          "RESOURCE_MANAGER", resources})
                    .status,
                0);
    }
    desktop.start_ved();
    const Size usual = Settings().window;
    EXPECT_THAT(
        desktop.run({"xdotool", "search", "--name", " - ved$", "getwindowgeometry"}).out,
        testing::HasSubstr(fmt::format("{:.0f}x{:.0f}", usual.width * scale, usual.height * scale)))
        << xft_dpi;
  }
}

TEST(RealWindow, WithoutADisplayPointsToRender) {
  const test::RunResult result = test::Sandbox().ved({});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::HasSubstr("no display"));
  EXPECT_THAT(result.err, testing::HasSubstr("ved render"));
}

}  // namespace ved
