#pragma once

#include <SDL.h>

#include <chrono>
#include <memory>
#include <string_view>

#include "gui/backend/painter.hpp"
#include "gui/backend/screen.hpp"
#include "gui/backend/text_input.hpp"
#include "ved/workbench/settings.hpp"

namespace ved::gui {

/// SDL's name for the desktop, such as "x11". Empty while there is no window.
std::string_view video_driver();

/// The SDL window, with its ImGui context.
class Display {
 public:
  /// Throws an Error that points to `ved render` if there is no display.
  explicit Display(const Settings& settings);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  SDL_Window* window() const { return window_; }
  TextInput& text_input() { return *text_input_; }

  /// How much larger than usual the desktop wants interfaces, where the window's units are pixels.
  float scale() const;

  /// Pixels per unit of the window.
  float density() const;

  /// Shows the frame that ImGui has just finished.
  void present();

  /// Has the next frame shown whole, as the desktop has lost the last one.
  void expose() { painter_->forget_last_frame(); }

  /// Frames that come quicker than this would never be seen.
  std::chrono::microseconds refresh_interval() const;

  void note_size(Settings& settings) const;

 private:
  SDL_Window* window_ = nullptr;
  std::unique_ptr<TextInput> text_input_;
  std::unique_ptr<Screen> screen_;
  std::unique_ptr<Painter> painter_;
  float first_scale_ = 1;
};

}  // namespace ved::gui
