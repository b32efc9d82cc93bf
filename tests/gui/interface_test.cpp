#include <gtest/gtest.h>

#include <random>

#include "gui/widgets/widgets.hpp"
#include "headless.hpp"
#include "ved/model/measure.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {

TEST(Interface, AtDoubleDensityAClickInTheCornerPicksTheDotUnderIt) {
  test::Headless window({1280, 720}, 2);
  window.desk.bench.views.viewpoint(ViewId::main).look_from(Side::front);
  const ImRect box = window.interface.views_box();
  // By the classic camera: 1024 away, with a focal length of 256 for every 240 rows.
  const double units_per_pixel = 1024 / (box.GetHeight() * 256.0 / 240);
  const Vec3 corner = Vec3(box.GetWidth() / 2 - 15, 15 - box.GetHeight() / 2, 0) * units_per_pixel;
  window.desk.run(
      {"dot.add at=0,0,0", "dot.add at=" + to_text(corner), "dot.add at=" + to_text(corner / 2.0)});
  window.click({box.Max.x - 15, box.Max.y - 15});
  EXPECT_TRUE(window.desk.bench.work().selection.contains(DotRef{ObjectId(0), DotId(1)}));
  EXPECT_EQ(window.desk.bench.stage.frame(ViewId::main).image.size.width, 2 * box.GetWidth());
}

TEST(Interface, ADirectionCanBeTypedFromLeftToRight) {
  test::Headless window;
  window.desk.run({"add.cube", "select.facing direction=1,0,0"});
  window.frames(3);
  // Its x is emptied first, which leaves 0,0,0.
  for (const char* key : {"Enter", "0"}) window.press(key);
  ImGui::ClearActiveID();
  window.settle();
  EXPECT_TRUE(window.desk.bench.prompts.message.is_error);
  const ImRect form = ImGui::FindWindowByName("last command")->Rect();
  window.click({form.Max.x - 40, form.Min.y + 42});
  window.frames(3);
  window.press("1");
  ImGui::ClearActiveID();
  window.settle();
  EXPECT_EQ(window.desk.bench.stage.selection_bounds().center(), Vec3(0, 0, 200));
}

TEST(Interface, TheViewTurnsWhileAFormIsOpen) {
  test::Headless window;
  window.desk.run({"add.cube"});
  window.desk.bench.start(find_command("mirror"));
  window.settle();
  const Vec3 before = window.desk.bench.views.viewpoint(ViewId::main).angles;
  window.move({300, 500});
  window.set_button(1, true);
  window.move({350, 500});
  window.move({400, 500});
  window.set_button(1, false);
  EXPECT_NE(window.desk.bench.views.viewpoint(ViewId::main).angles, before);
  EXPECT_TRUE(window.interface.has_dialog());
}

TEST(Interface, TextBreaksBetweenNumbersAndZeroHasNoExponent) {
  const test::Headless window;
  const float width = ImGui::CalcTextSize("100.25, 200.").x + 2;
  EXPECT_EQ(gui::broken_at_spaces(brief_text(Vec3(100.25, 200.75, 1.421e-14)), width),
            "100.25,\n200.75, 0");
}

TEST(Interface, DialogsKeepTheirSettingsBetweenRuns) {
  test::Desk first;
  gui::PictureChoices choices{.kind = gui::PictureKind::sheet, .directions = 16};
  choices.sheet.shot.size = {32, 48};
  choices.keep_in(first.bench.settings);
  first.bench.settings.dialogs["picture turn-frames"] = "-5";
  first.bench.remember_form(Invocation("mirror").with("axis", std::string("z")).with("at", 70.0));
  save_settings({}, first.bench.settings, first.folder / "settings.json");

  const Workbench second(load_settings(first.folder / "settings.json"), first.folder / "second");
  const auto kept = gui::PictureChoices::kept_in(second.settings);
  EXPECT_EQ(kept.kind, gui::PictureKind::sheet);
  EXPECT_EQ(kept.directions, 16);
  EXPECT_EQ(kept.sheet.shot.size, (Size{32, 48}));
  EXPECT_EQ(kept.turn_frames, default_gif_frames);
  const Arguments mirror = second.opening(find_command("mirror")).args;
  EXPECT_EQ(mirror.text("axis"), "z");
  EXPECT_EQ(mirror.number("at"), 0) << "a length belongs to one model";
}

TEST(Interface, TheKeypadOnlyTypesWhileAFieldHasTheFocus) {
  test::Headless window;
  window.desk.run({"add.cube"});
  window.frames(3);
  for (const char* key : {"Enter", "Keypad 2", "Keypad 8"}) window.press(key);
  EXPECT_EQ(bounds(window.desk.bench.shown().scene).max, Vec3(14, 200, 200));
  window.press("Ctrl+S");
  EXPECT_EQ(bounds(window.desk.mesh()).min, Vec3(-14, -200, -200));
  EXPECT_EQ(bounds(window.desk.mesh()).max, Vec3(14, 200, 200));
}

TEST(Interface, AHugeOrUndefinedNumberInAFieldIsRefused) {
  for (const std::string_view typed : {"1E99", "NAN"}) {
    test::Headless window;
    window.desk.run({"add.cube"});
    window.press("Shift+S");
    for (const char letter : typed) window.press(std::string(1, letter));
    window.press("Enter");
    EXPECT_EQ(bounds(window.desk.mesh()).max, Vec3(200)) << typed;
  }
}

TEST(Interface, AFieldTakesATypedFractionWholeAndEscTakesItBack) {
  test::Headless window;
  window.desk.run({"dot.add at=141.421356237309,0,0", "select.all"});
  window.frames(3);
  const auto type_into_x = [&](std::initializer_list<const char*> keys) {
    window.frames(30);  // Not a double-click.
    window.click({1090, 462});
    window.frames(2);
    for (const char* key : keys) window.press(key);
    window.click({1090, 380});
  };
  type_into_x({"5", "Escape"});
  type_into_x({});
  EXPECT_EQ(window.desk.mesh().dots[0].x, 141.421356237309);
  type_into_x({"2", ".", "2", "5"});
  EXPECT_EQ(window.desk.mesh().dots[0].x, 2.25);
}

TEST(Interface, TheOutlinerSelectsRangesStepsAndRenames) {
  test::Headless window;
  window.desk.run({"add.cube", "add.cone", "add.sphere", "add.torus", "select.none"});
  window.frames(3);
  const Workspace& work = window.desk.bench.work();
  const auto row = [](int number) { return ImVec2(1100, 267 + 25.0F * number); };
  window.click(row(0));
  window.mouse.shift = true;
  window.click(row(2));
  window.mouse.shift = false;
  EXPECT_EQ(work.selection.size(), 3U);
  window.frames(1);
  window.press("Down");
  EXPECT_EQ(work.active, ObjectId(3));
  EXPECT_EQ(work.selection.size(), 1U);
  for (const char* key : {"F2", "R", "I", "M"}) window.press(key);
  window.click({1100, 390});
  EXPECT_EQ(work.scene.objects[3].name, "rim");
}

TEST(Interface, ASwatchStaysUnderThePointerWhateverIsSelected) {
  test::Headless window;
  for (const char* line : {"add.cube", "select.dots ids=0", "add.torus", "select.none"}) {
    window.desk.run({"color.use index=0", line});
    window.frames(30);
    window.click({1050, 177});
    EXPECT_EQ(window.desk.bench.work().color, 2) << line;
  }
}

TEST(Interface, TheSearchKnowsOtherEditorsWords) {
  for (const auto& [words, id] :
       {std::pair("Remove doubles", "weld"), std::pair("chamfer", "bevel"),
        std::pair("push/pull", "extrude"), std::pair("proportional", "option.soft")})
    EXPECT_EQ(gui::matching_commands(words).at(0)->id, id);
}

TEST(Interface, TheTimelineScrubsAndDragsCopiesAndErasesKeys) {
  test::Headless window;
  Workbench& bench = window.desk.bench;
  window.desk.run({"add.cube"});
  bench.start(any_command("clip.add"));
  window.frames(3);
  const ImRect views = window.interface.views_box();
  const auto at = [&](float time, float below) {
    return ImVec2(views.Min.x + 168 + time * (views.GetWidth() - 202), views.Max.y + below);
  };
  const auto times = [&] {
    return bench.work().scene.objects[0].rig.motions.at(ClipId(0)).times();
  };
  const auto drag = [&](float from, float to) {
    window.frames(30);
    window.move(at(from, 68));
    window.set_button(0, true);
    window.move(at(to, 68));
    window.set_button(0, false);
  };
  window.click(at(0.5, 48));
  window.press("Keypad 8");
  ASSERT_EQ(times(), (std::vector<double>{0, 0.5}));
  drag(0.5, 0.25);
  EXPECT_EQ(times(), (std::vector<double>{0, 0.25}));
  window.mouse.ctrl = true;
  drag(0.25, 0.75);
  window.mouse.ctrl = false;
  EXPECT_EQ(times(), (std::vector<double>{0, 0.25, 0.75}));
  window.press("Delete");
  EXPECT_EQ(times(), (std::vector<double>{0, 0.25}));
}

TEST(Interface, ARowDroppedOnAnotherBecomesItsChild) {
  test::Headless window;
  window.desk.run({"add.cube", "add.cone", "select.none"});
  window.frames(3);
  window.move({1100, 292});
  window.set_button(0, true);
  for (const float y : {280.0F, 270.0F, 267.0F}) window.move({1100, y});
  window.set_button(0, false);
  EXPECT_EQ(window.desk.bench.work().scene.objects[1].rig.parent, ObjectId(0));
}

TEST(Interface, ScalingByTwoAndAHalfRestoresTheObject) {
  test::Headless window;
  window.desk.run({"cursor at=10,20,30", "add.diamond", "select.none"});
  const Mesh before = window.desk.mesh();
  for (const char* key : {"Shift+S", "2", "Enter"}) window.press(key);
  EXPECT_EQ(window.desk.mesh().dots[0], before.dots[0] * 2.0);
  for (const char* key : {"Shift+S", "0", ".", "5", "Enter"}) window.press(key);
  EXPECT_TRUE(window.desk.mesh() == before);
}

TEST(Interface, MenusOpenByKeyAndTheirRowsRunByLetter) {
  test::Headless window;
  const Workbench& bench = window.desk.bench;
  for (const char* key : {"M", "W", "V", "T", "O", "N", "O", "Escape", "N"}) window.press(key);
  EXPECT_EQ(bench.views.mode, DrawMode::wire);
  EXPECT_EQ(side_seen(bench.views.camera(ViewId::main)), Side::top);
  EXPECT_TRUE(bench.options().dot_numbers);
  for (const char* key : {"F", "Q"}) window.press(key);
  EXPECT_TRUE(bench.prompts.quitting);
}

TEST(Interface, AnOrbitLockHoldsItsAxis) {
  test::Headless window;
  window.desk.bench.run(Invocation(any_command("view.lock-x")));
  window.move({400, 300});
  window.set_button(1, true);
  window.move({500, 400});
  window.set_button(1, false);
  const Vec3 angles = window.desk.bench.views.viewpoint(ViewId::main).angles;
  EXPECT_EQ(angles.x, showcase_angles.x);
  EXPECT_GT(angles.y, showcase_angles.y);
}

TEST(Interface, AsksForNoFramesWhileNothingMoves) {
  test::Headless window;
  window.desk.run({"add.torus"});
  window.frames(5);
  const auto pictures = window.desk.bench.views.pictures_drawn(ViewId::main);
  window.move({500, 300});
  EXPECT_FALSE(window.interface.wants_frame());
  EXPECT_EQ(window.desk.bench.views.pictures_drawn(ViewId::main), pictures);
  window.press("Y");
  EXPECT_TRUE(window.interface.wants_frame());
}

/// The window never waits for a command, as if all were slow.
class SlowInterface : public testing::Test {
 protected:
  SlowInterface() {
    window.desk.run({"add.cube"});
    bench.timeouts = {std::chrono::milliseconds(0), std::chrono::milliseconds(0)};
    window.settle();
  }

  void type(std::initializer_list<const char*> keys) {
    for (const char* key : keys) window.press(key);
    window.settle();
  }

  test::Headless window;
  Workbench& bench = window.desk.bench;
};

TEST_F(SlowInterface, AnotherClipPlaysIfTheLastOneDid) {
  window.desk.run({"clip.add", "clip.add"});
  type({"F9"});
  const ImVec2 choice(window.interface.views_box().Min.x + 60,
                      window.interface.views_box().Max.y + 18);
  window.click(choice);
  window.frames(2);
  window.click({choice.x, choice.y + 52});
  window.settle();
  EXPECT_EQ(bench.work().moment.clip, ClipId(0));
  EXPECT_TRUE(bench.playback.playing());
}

TEST_F(SlowInterface, AFormStaysUntilItsCommandSucceeds) {
  bench.open_form(Invocation("move").with("by", Vec3(max_coordinate)));
  window.settle();
  type({"Enter"});
  EXPECT_TRUE(bench.prompts.message.is_error);
  EXPECT_TRUE(window.interface.has_dialog());
  window.desk.run({"move by=-300,-300,-300"});
  type({"Enter"});
  EXPECT_EQ(bounds(window.desk.mesh()).max, Vec3(max_coordinate - 100));
  EXPECT_FALSE(window.interface.has_dialog());
}

TEST_F(SlowInterface, ANewColorOpensItsEditor) {
  const std::size_t colors = bench.work().scene.palette.size();
  window.click({1125, 147});
  window.settle();
  EXPECT_EQ(bench.work().scene.palette.size(), colors + 1);
  EXPECT_EQ(gui::open_popups(), 1);
}

namespace {

/// Random hands. They may do anything but leave the test's folder or start a program.
class Monkey {
 public:
  Monkey(test::Headless& window, unsigned seed) : window_(window), random_(seed) {
    for (const Command& command : all_commands()) {
      if (!command.menu.empty() && command.id != "file.terminal") commands_.push_back(&command);
      for (const std::string& key : command.keys) {
        if (!is_menu_chord(key)) keys_.push_back(key);
      }
    }
    std::erase_if(keys_, [](const std::string& key) { return key.ends_with("."); });
    keys_.insert(keys_.end(), 8, "Escape");
    keys_.insert(keys_.end(), 4, "Enter");
  }

  void act() {
    gui::MouseState& mouse = window_.mouse;
    mouse.shift = below(6) == 0;
    mouse.ctrl = below(12) == 0;
    mouse.alt = below(20) == 0;
    const unsigned choice = below(20);
    if (choice < 6) return window_.click(somewhere());
    if (choice < 9) return drag();
    if (choice < 16) return window_.press(keys_[below(keys_.size())]);
    if (choice == 16) mouse.wheel = below(2) == 0 ? 1 : -1;
    if (choice > 16 && !window_.interface.has_dialog())
      window_.desk.bench.start(*commands_[below(commands_.size())]);
    window_.frames(2);
  }

 private:
  unsigned below(std::size_t count) { return random_() % count; }

  ImVec2 somewhere() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return {static_cast<float>(below(size.x)), static_cast<float>(below(size.y))};
  }

  void drag() {
    const int button = below(4) == 0 ? 1 + static_cast<int>(below(2)) : 0;
    window_.move(somewhere());
    window_.set_button(button, true);
    window_.move(somewhere());
    if (below(4) == 0) window_.press(keys_[below(keys_.size())]);
    window_.move(somewhere());
    window_.set_button(button, false);
  }

  test::Headless& window_;
  std::mt19937 random_;
  std::vector<const Command*> commands_;
  std::vector<std::string> keys_;
};

void require_valid(const Workspace& work) {
  for (const Object& object : work.scene.objects) validate(object.mesh);
  ASSERT_EQ(work.active.valid() && work.active < work.scene.objects.size(),
            !work.scene.objects.empty());
  for (const auto& [object, picked] : work.selection.parts) {
    const Mesh& mesh = work.scene.objects.at(object).mesh;
    for (const DotId dot : picked.dots) ASSERT_LT(dot, mesh.dot_count());
    for (const Edge edge : picked.edges) ASSERT_LT(edge.b, mesh.dot_count());
    for (const PolygonId polygon : picked.polygons) ASSERT_LT(polygon, mesh.polygon_count());
  }
}

}  // namespace

class RandomInput : public testing::TestWithParam<unsigned> {};

TEST_P(RandomInput, NeverCrashesAndLeavesAValidDocument) {
  test::Headless window({900, 600});
  Workbench& bench = window.desk.bench;
  // Deep, so that the file dialog's way up does not lead out of the folder.
  const Path home = window.desk.folder / "1/2/3/4/5/6/7/8";
  std::filesystem::create_directories(home);
  std::filesystem::current_path(home);
  setenv("HOME", home.c_str(), 1);
  setenv("XDG_CONFIG_HOME", home.c_str(), 1);
  setenv("TERMINAL", "true", 1);
  open_sample(bench, sample_assets()[GetParam() % sample_assets().size()]);

  Monkey monkey(window, GetParam());
  std::size_t most_steps = 0;
  for (int action = 0; action < 1500; ++action) {
    monkey.act();
    window.desk.finish_job();
    ASSERT_NO_FATAL_FAILURE(require_valid(bench.work())) << "after action " << action;
    ASSERT_NO_FATAL_FAILURE(require_valid(bench.shown())) << "after action " << action;
    most_steps = std::max(most_steps, bench.editor().history().size());
    bench.prompts.quitting = false;
    if (bench.work().scene.counts().polygons > 5000) bench.replace_document({Editor()});
  }
  EXPECT_GT(most_steps, 5U);
  std::filesystem::current_path("/");
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomInput, testing::Range(0U, 4U));

}  // namespace ved
