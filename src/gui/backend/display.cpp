#include "gui/backend/display.hpp"

#include <SDL_opengl.h>

#include <algorithm>

#include "gui/interface.hpp"

namespace ved::gui {
namespace {

[[noreturn]] void fail_to_open(std::string_view cause) {
  const std::string copy(cause);
  SDL_Quit();
  fail("cannot open a window: {}. To draw a model without one, use 'ved render FILE -o OUT.png'",
       copy);
}

std::string_view video_driver() {
  return SDL_GetCurrentVideoDriver() != nullptr ? SDL_GetCurrentVideoDriver() : "";
}

/// Left alone, SDL would settle for a window that nobody can see.
void choose_linux_driver() {
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr)
    fail_to_open("there is no display");
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER,
                          std::getenv("DISPLAY") != nullptr ? "x11" : "wayland", SDL_HINT_DEFAULT);
}

/// On Wayland and Windows, the scale comes as the window's density. X11 leaves that to the program.
float desktop_scale() {
  if (video_driver() != "x11") return 1;
  const char* set_by_desktop = std::getenv("GDK_SCALE");
  float dots_per_inch = 96;
  SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr);
  const double scale = parse_number(set_by_desktop != nullptr ? set_by_desktop : "")
                           .value_or(std::floor(dots_per_inch / 96 * 4 + 0.25) / 4);
  return static_cast<float>(std::clamp(scale, 1.0, max_ui_scale));
}

/// The title bar's height is known only once the window is up.
void keep_on_desktop(SDL_Window* window, const SDL_Rect& desktop) {
  int top = 0;
  int bottom = 0;
  Size size;
  SDL_GetWindowBordersSize(window, &top, nullptr, &bottom, nullptr);
  SDL_GetWindowSize(window, &size.width, &size.height);
  if (size.height + top + bottom > desktop.h)
    SDL_SetWindowSize(window, size.width, desktop.h - top - bottom);
  // Windows centers what is inside the frame, which can push the title bar off the screen.
  SDL_Point place{};
  SDL_GetWindowPosition(window, &place.x, &place.y);
  if (place.y >= desktop.y && place.y < desktop.y + top &&
      (SDL_GetWindowFlags(window) & SDL_WINDOW_MAXIMIZED) == 0) {
    SDL_SetWindowPosition(window, place.x, desktop.y + top);
  }
}

void set_icon(SDL_Window* window) {
  Image icon = icon_image(128);
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(
      icon.pixels.data(), 128, 128, 32, 128 * sizeof(Pixel), SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

}  // namespace

Display::Display(const Settings& settings) {
  if (SDL_GetPlatform() == std::string_view("Linux")) choose_linux_driver();
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    fail_to_open(fmt::format("there is no display ({})", SDL_GetError()));

  scale_ = desktop_scale();
  SDL_Rect desktop{0, 0, settings.window.width, settings.window.height};
  SDL_GetDisplayUsableBounds(0, &desktop);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_ = SDL_CreateWindow("ved", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             std::min(static_cast<int>(settings.window.width * scale_), desktop.w),
                             std::min(static_cast<int>(settings.window.height * scale_), desktop.h),
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                 (settings.maximized ? SDL_WINDOW_MAXIMIZED : 0));
  context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
  if (context_ == nullptr) fail_to_open(fmt::format("OpenGL 3.0 is needed ({})", SDL_GetError()));
  SDL_GL_SetSwapInterval(1);
  SDL_SetWindowMinimumSize(window_, smallest_window.width, smallest_window.height);
  keep_on_desktop(window_, desktop);
  set_icon(window_);
  ImGui::CreateContext();
  start_back_ends(window_, context_);
}

Display::~Display() {
  stop_back_ends();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

float Display::density() const {
  int units = 0;
  int pixels = 0;
  SDL_GetWindowSize(window_, &units, nullptr);
  SDL_GL_GetDrawableSize(window_, &pixels, nullptr);
  return units > 0 && pixels > 0 ? static_cast<float>(pixels) / units : 1;
}

void Display::present() {
  glClear(GL_COLOR_BUFFER_BIT);
  draw_with_back_end();
  SDL_GL_SwapWindow(window_);
}

void Display::note_size(Settings& settings) const {
  settings.maximized = (SDL_GetWindowFlags(window_) & SDL_WINDOW_MAXIMIZED) != 0;
  if (settings.maximized) return;
  Size size;
  SDL_GetWindowSize(window_, &size.width, &size.height);
  settings.window = {static_cast<int>(size.width / scale_), static_cast<int>(size.height / scale_)};
}

}  // namespace ved::gui
