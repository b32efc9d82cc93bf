#include "ved/workbench/settings.hpp"

#include <gtest/gtest.h>

#include "support/sandbox.hpp"

namespace ved {

TEST(Settings, ComeBackAsTheyWereSaved) {
  Settings settings{.options = {.dots = true, .light_theme = true},
                    .window = {900, 600},
                    .ui_scale = 1.5,
                    .panel_tab = "Check",
                    .closed_sections = {"Info"}};
  settings.keymap.bind(any_command("extrude"), "E");
  settings.remember_file("/models/søt.ved");
  const test::Sandbox folder;
  save_settings({}, settings, folder / "new/settings.json");
  EXPECT_TRUE(load_settings(folder / "new/settings.json") == settings);
}

TEST(Settings, TwoEditorsKeepEachOthersChanges) {
  const test::Sandbox folder;
  Settings first;
  first.keymap.bind(any_command("extrude"), "F9");
  save_settings({}, first, folder / "settings.json");
  save_settings({}, {.panel_tab = "Check"}, folder / "settings.json");
  EXPECT_TRUE((load_settings(folder / "settings.json") ==
               Settings{.keymap = first.keymap, .panel_tab = "Check"}));
  save_settings(first, {}, folder / "settings.json");
  EXPECT_TRUE(load_settings(folder / "settings.json") == Settings{.panel_tab = "Check"});
}

TEST(Settings, OfVersionOneStayReadable) {
  const Settings settings = load_settings(test::source_path("tests/workbench/settings-1.json"));
  EXPECT_TRUE(settings.options.dot_numbers);
  EXPECT_EQ(settings.keymap.command_for("F9"), &any_command("extrude"));
  EXPECT_EQ(settings.window, (Size{1000, 700}));
  EXPECT_EQ(settings.ui_scale, 1.25);
  EXPECT_EQ(settings.panel_width, 400);
  EXPECT_EQ(settings.recent_files, std::vector<Path>{"/models/ship.ved"});
}

TEST(Settings, DamageCostsOnlyWhatItTouches) {
  const test::Sandbox folder;
  for (const std::string& damaged : {std::string(), std::string("{\"window\":"), std::string("[1]"),
                                     std::string(500'000, '['), std::string("\0\1", 2)}) {
    EXPECT_TRUE(load_settings(folder.write("settings.json", damaged)) == Settings());
  }
  const Settings partly =
      load_settings(folder.write("settings.json",
                                 "\xEF\xBB\xBF{\"window\": {\"width\": -5, \"height\": 600, "
                                 "\"scale\": \"big\"},\r\n\"keys\": 7}"));
  EXPECT_TRUE((partly == Settings{.window = {1280, 600}}));
}

TEST(Keymap, AKeyBelongsToOneCommand) {
  Keymap keymap;
  keymap.bind(any_command("extrude"), "E");
  EXPECT_EQ(keymap.command_for("E"), &any_command("extrude"));
  EXPECT_TRUE(keymap.keys_of(any_command("dot.erase")).empty());
}

}  // namespace ved
