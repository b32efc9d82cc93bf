#pragma once

#include "gui/backend/painter.hpp"
#include "gui/interface.hpp"
#include "support/desk.hpp"

namespace ved::test {

/// The whole interface, in an ImGui context with no window behind it.
class Headless {
 public:
  explicit Headless(ImVec2 size = {1280, 720}, float density = 1) : density_(density) {
    ImGui::GetIO().DisplaySize = size;
    ImGui::GetIO().DisplayFramebufferScale = {density, density};
    gui::work_without_back_end();
    frames(3);
  }

  void frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
      interface.prepare(1, density_);
      gui::feed_mouse(mouse);
      mouse.wheel = 0;
      ImGui::NewFrame();
      interface.draw(ImGui::GetIO().DeltaTime);
      ImGui::Render();
    }
  }

  /// Until all work has ended, and its progress is off the screen.
  void settle() {
    while (desk.bench.at_work() || interface.holds_keys()) frames(1);
    frames(3);
  }

  void move(ImVec2 to) {
    mouse.position = to;
    frames(1);
  }

  void set_button(int button, bool down) {
    mouse.buttons[button] = down;
    frames(2);
  }

  void click(ImVec2 at) {
    move(at);
    set_button(0, true);
    set_button(0, false);
  }

  void press(std::string_view chord) {
    const KeyPress key = key_of(chord);
    if (interface.key(key) && key.typed != 0 && !key.ctrl)
      ImGui::GetIO().AddInputCharacter(key.typed);
    frames(3);
  }

  /// Where the main view shows a point, in the window's units.
  ImVec2 place_of(const Vec3& point) const {
    const Vec2 pixel = desk.at(point).pixel / static_cast<double>(density_);
    return {interface.views_box().Min.x + static_cast<float>(pixel.x),
            interface.views_box().Min.y + static_cast<float>(pixel.y)};
  }

 private:
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(),
                                                                  ImGui::DestroyContext};
  float density_;

 public:
  gui::Painter painter;
  Desk desk;
  gui::Interface interface { desk.bench };
  gui::MouseState mouse;
};

}  // namespace ved::test
