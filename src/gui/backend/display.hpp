#pragma once

#include <SDL.h>

#include <memory>

#include "ved/workbench/settings.hpp"

namespace ved::gui {

/// The SDL window, with its OpenGL and ImGui contexts.
class Display {
 public:
  /// Throws an Error that points to `ved render` if there is no display.
  explicit Display(const Settings& settings);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  SDL_Window* window() const { return window_; }

  /// How much larger than usual the desktop wants interfaces, where the window's units are pixels.
  float scale() const { return scale_; }

  /// Pixels per unit of the window.
  float density() const;

  /// Shows the frame that ImGui has just finished.
  void present();
  void note_size(Settings& settings) const;

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
  float scale_ = 1;
};

}  // namespace ved::gui
