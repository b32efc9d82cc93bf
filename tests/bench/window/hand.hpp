#pragma once

#include "bench/frames/timing.hpp"
#include "gui/event_loop.hpp"
#include "support/sandbox.hpp"

namespace ved::bench {

/// The real window, and a hand that sends it SDL's events. It needs a display.
class Hand {
 public:
  Camera camera() const { return bench.views.camera(ViewId::main); }
  Vec2 middle() const { return Vec2(camera().size.width, camera().size.height) / 2.0; }
  bool is_waiting() const { return bench.at_work() || interface.holds_keys(); }

  /// In the main view's pixels.
  const Vec2& pointer() const { return pointer_; }

  void push_motion(const Vec2& pixel) {
    pointer_ = pixel;
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION, .x = place().x, .y = place().y}};
    SDL_PushEvent(&event);
  }

  void push_button(Uint8 button, bool down) const {
    SDL_Event event{.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                               .button = button,
                               .state = static_cast<Uint8>(down ? SDL_PRESSED : SDL_RELEASED),
                               .x = place().x,
                               .y = place().y}};
    SDL_PushEvent(&event);
  }

  static void push_key(SDL_Scancode key) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
      SDL_Event event{.key = {.type = type, .keysym = {key, SDL_GetKeyFromScancode(key)}}};
      SDL_PushEvent(&event);
    }
  }

 private:
  SDL_Point place() const {
    return {static_cast<int>(interface.views_box().Min.x + pointer_.x),
            static_cast<int>(interface.views_box().Min.y + pointer_.y)};
  }

  Vec2 pointer_{0};
  test::Sandbox folder_;

 public:
  const Settings first_settings{.window = full_hd};
  gui::Display display{first_settings};
  Workbench bench{first_settings, folder_ / "recovery"};
  gui::Interface interface { bench };
  gui::EventLoop loop{display, bench, interface, folder_ / "settings.json"};
};

}  // namespace ved::bench
