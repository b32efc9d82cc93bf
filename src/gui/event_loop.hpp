#pragma once

#include <chrono>
#include <deque>

#include "gui/backend/display.hpp"
#include "gui/interface.hpp"

namespace ved::gui {

/// Feeds SDL's events to the interface one at a time, so that none is lost however fast they come,
/// and draws only after something has happened.
class EventLoop {
 public:
  EventLoop(Display& display, Workbench& bench, Interface& interface, Path settings_file);

  /// Until the user quits.
  void run();

  /// Takes the events that have come, and makes the next frame, for the display to present.
  void answer();

 private:
  bool look_at_file();
  void wait_for_events();
  void collect_events();
  void take_events();
  void take_confirmed_text_first();
  bool must_wait(const SDL_Event& event) const;
  void lay_out(int frames);
  void take(const SDL_Event& event);
  void catch_up_with_pointer();
  void take_button(const SDL_MouseButtonEvent& event);
  void take_key(SDL_Event event);
  void take_window_event(const SDL_WindowEvent& event);
  void take_drop();
  void take_close();
  void show_title();
  void store_settings();

  Display& display_;
  Workbench& bench_;
  Interface& interface_;
  Path settings_file_;
  std::deque<SDL_Event> events_;
  std::deque<SDL_Event> typed_ahead_;
  std::deque<Path> dropped_;
  Settings stored_ = bench_.settings;
  MouseState mouse_;
  Watch<std::string> title_;
  std::chrono::steady_clock::time_point next_look_;
  bool moved_ = false;
  bool closing_ = false;
  bool asked_to_close_ = false;
  std::chrono::steady_clock::time_point next_frame_;
  bool asleep_ = true;
  bool skips_text_ = false;  ///< The next event is the text of a shortcut.
};

}  // namespace ved::gui
