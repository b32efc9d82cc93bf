#pragma once

#include <SDL.h>

#include <memory>
#include <span>

namespace ved::gui {

/// The pixels of a window, and their way to the desktop.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  /// It is a new one after the window's size has changed.
  virtual SDL_Surface& surface() = 0;
  virtual void show(std::span<const SDL_Rect> parts) = 0;
};

/// For X11 and Windows, which take pixels from memory. No graphics driver is loaded. Null if SDL
/// has no format for the desktop's pixels, as with 30-bit color.
std::unique_ptr<Screen> direct_screen(SDL_Window* window);

/// For the rest. On Wayland, SDL 2.26 can show a window's full density only through a texture.
std::unique_ptr<Screen> texture_screen(SDL_Window* window);

}  // namespace ved::gui
