// Starts every command in the real window, on a million quads, and finds the longest time in which
// the window shows no new frame. It needs a display.
// Usage: stalls_bench [WORDS]    Only the cases whose names hold these words.

#include <thread>

#include "bench/window/hand.hpp"
#include "ved/editor/script.hpp"
#include "ved/workbench/commands.hpp"

namespace ved::bench {
namespace {

/// The window waits 75 ms for a command, and then still has a frame to draw.
constexpr double listed_ms = 150;

struct Setting {
  std::string name;
  std::string script;
  std::vector<std::string> switches;  ///< The window's commands.
  std::vector<std::string> commands;  ///< Those whose ids begin so.
};

std::vector<Setting> settings() {
  const std::string all = "select.mode to=polygons\nselect.all\n";
  const std::string half = "select.facing direction=0,0,1 angle=80\n";
  const std::vector<std::string> some{"tool.move", "tool.select", "extrude", "flip", "play"};
  return {{"all", all, {}, {""}},
          {"none", "select.mode to=dots\nselect.none", {}, {"tool.", "option.", "mode."}},
          {"half", half, {}, {"tool."}},
          {"dots", "select.mode to=dots\nselect.all", {}, {"tool.", "select."}},
          {"edges", "select.mode to=edges\nselect.all", {}, {"tool.", "select."}},
          {"soft", half, {"option.soft"}, some},
          {"mirror", "mirror live=yes\n" + all, {}, some},
          {"target", "target name=vga\n" + all, {"view.target"}, some},
          {"four", all, {"view.four"}, some},
          {"clip",
           "clip.add\nclip.time at=0.5\n" + half + "move by=0,0,30",
           {"option.onion-skins"},
           some}};
}

class StallFinder : Hand {
 public:
  explicit StallFinder(std::string_view words) : words_(words) {
    fmt::print("| Case | Longest stall, ms | During |\n|---|---|---|\n");
  }

  void survey(const Setting& setting) {
    std::optional<Editor> editor;
    PreparedScene prepared;
    for (const Command& command : all_commands()) {
      const std::string name = fmt::format("{}: {}", setting.name, command.id);
      const auto begins = [&](const std::string& start) { return command.id.starts_with(start); };
      if (name.find(words_) == std::string::npos || command.id == "file.quit" ||
          std::ranges::none_of(setting.commands, begins))
        continue;
      if (!editor) {
        run_script(editor.emplace(), "add.torus segments=1000 rings=1000\n" + setting.script);
        prepared.update(editor->scene());
      }
      bench.settings = first_settings;
      bench.replace_document({*editor}, prepared);
      bench.views.mode = DrawMode::solid;
      measure(name, setting, command);
    }
  }

  void conclude() const {
    fmt::print("\nOf {} cases, those not listed stall for less than {} ms.\n", count_, listed_ms);
  }

 private:
  /// A drag follows the command, for the tool or gesture that it has begun, and then an undo.
  void measure(const std::string& name, const Setting& setting, const Command& command) {
    step("", [&] { push_motion(middle()); });
    longest_ = {};
    for (const std::string& id : setting.switches) step(id, [&] { bench.start(any_command(id)); });
    step("the start", [&] { bench.start(command); });
    if (!interface.has_dialog()) drag();
    for (int tries = 0; tries < 3; ++tries) step("Esc", [] { push_key(SDL_SCANCODE_ESCAPE); });
    step("undo", [&] { bench.start(any_command("undo")); });
    ++count_;
    if (longest_.first > listed_ms)
      fmt::print("| {} | {:.0f} | {} |\n", name, longest_.first, longest_.second);
    std::fflush(stdout);
  }

  void drag() {
    step("hovering", [&] { push_motion(middle() + Vec2(2, 1)); });
    step("the press", [&] { push_button(SDL_BUTTON_LEFT, true); });
    for (const Vec2 way : {Vec2(20, -20), Vec2(60, -70)})
      step("the drag", [&] { push_motion(middle() + way); });
    step("the release", [&] { push_button(SDL_BUTTON_LEFT, false); });
  }

  /// Frames go on until the window rests. Work that takes seconds is canceled.
  void step(const std::string& name, std::function<void()> action) {
    constexpr int most_frames = 250;
    for (int frame = 0; frame == 0 || (is_waiting() && frame < 2 * most_frames); ++frame) {
      if (frame == most_frames) action = [] { push_key(SDL_SCANCODE_ESCAPE); };
      const double stall_ms = time_ms([&] {
        if (action) std::exchange(action, nullptr)();
        loop.answer();
        display.present();
      });
      longest_ = std::max(longest_, {stall_ms, name});
      if (is_waiting()) std::this_thread::sleep_for(display.refresh_interval());
    }
  }

  std::string words_;
  std::pair<double, std::string> longest_;
  std::size_t count_ = 0;
};

}  // namespace
}  // namespace ved::bench

int main(int argc, char** argv) try {
  ved::bench::StallFinder finder(argc > 1 ? argv[1] : "");
  for (const ved::bench::Setting& setting : ved::bench::settings()) finder.survey(setting);
  finder.conclude();
} catch (const std::exception& error) {
  std::fprintf(stderr, "stalls_bench: %s\n", error.what());
  return 1;
}
