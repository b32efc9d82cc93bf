#include "gui/backend/display.hpp"

#include <algorithm>

#include "gui/backend/x11.hpp"
#include "gui/interface.hpp"
#include "ved/platform/system.hpp"

namespace ved::gui {
namespace {

[[noreturn]] void fail_to_open(std::string_view cause) {
  const std::string copy(cause);
  SDL_Quit();
  fail("cannot open a window: {}. To draw a model without one, use 'ved render FILE -o OUT.png'",
       copy);
}

/// Left alone, SDL would settle for a window that nobody can see.
void choose_linux_driver() {
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr)
    fail_to_open("there is no display");
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER,
                          std::getenv("DISPLAY") != nullptr ? "x11" : "wayland", SDL_HINT_DEFAULT);
}

/// The others scale a window's units for it, which comes as its density.
bool has_pixels_for_units() { return video_driver() == "x11" || video_driver() == "windows"; }

/// On X11, SDL would go by the monitor's size, which says nothing of what the user has chosen.
double desktop_dpi(int monitor) {
  if (video_driver() == "x11") return xft_dpi().value_or(96);
  float dots_per_inch = 96;
  SDL_GetDisplayDPI(monitor, nullptr, &dots_per_inch, nullptr);
  return dots_per_inch;
}

float desktop_scale(int monitor) {
  if (!has_pixels_for_units()) return 1;
  // This holds only whole numbers, so it is 1 on a desktop at 150%.
  const double gdk_scale = parse_number(environment("GDK_SCALE").value_or("")).value_or(1);
  const double scale = std::floor(desktop_dpi(monitor) / 96 * 4 + 0.25) / 4;
  return static_cast<float>(std::clamp(std::max(scale, gdk_scale), 1.0, max_ui_scale));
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

std::string_view video_driver() {
  return SDL_GetCurrentVideoDriver() != nullptr ? SDL_GetCurrentVideoDriver() : "";
}

Display::Display(const Settings& settings) {
  if (SDL_GetPlatform() == std::string_view("Linux")) choose_linux_driver();
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    fail_to_open(fmt::format("there is no display ({})", SDL_GetError()));

  text_input_ = std::make_unique<TextInput>();
  first_scale_ = desktop_scale(0);
  SDL_Rect desktop{0, 0, settings.window.width, settings.window.height};
  SDL_GetDisplayUsableBounds(0, &desktop);
  window_ =
      SDL_CreateWindow("ved", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       std::min(static_cast<int>(settings.window.width * first_scale_), desktop.w),
                       std::min(static_cast<int>(settings.window.height * first_scale_), desktop.h),
                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                           (settings.maximized ? SDL_WINDOW_MAXIMIZED : 0));
  if (window_ == nullptr) {
    const std::string cause = SDL_GetError();
    text_input_.reset();
    fail_to_open(cause);
  }
  if (has_pixels_for_units()) screen_ = direct_screen(window_);
  if (!screen_) screen_ = texture_screen(window_);
  SDL_SetWindowMinimumSize(window_, smallest_window.width, smallest_window.height);
  keep_on_desktop(window_, desktop);
  set_icon(window_);
  ImGui::CreateContext();
  start_back_end(window_);
  painter_ = std::make_unique<Painter>();
}

Display::~Display() {
  painter_.reset();
  stop_back_end();
  ImGui::DestroyContext();
  screen_.reset();
  SDL_DestroyWindow(window_);
  text_input_.reset();
  SDL_Quit();
}

// Only Windows gives each monitor a scale of its own.
float Display::scale() const {
  return video_driver() == "windows" ? desktop_scale(SDL_GetWindowDisplayIndex(window_))
                                     : first_scale_;
}

float Display::density() const {
  int units = 0;
  int pixels = 0;
  SDL_GetWindowSize(window_, &units, nullptr);
  SDL_GetWindowSizeInPixels(window_, &pixels, nullptr);
  return units > 0 && pixels > 0 ? static_cast<float>(pixels) / units : 1;
}

void Display::present() {
  std::vector<SDL_Rect> parts;
  for (const PixelBox& part : painter_->paint(*ImGui::GetDrawData(), screen_->surface()))
    parts.push_back({part.left, part.top, part.width(), part.height()});
  if (!parts.empty()) screen_->show(parts);
}

std::chrono::microseconds Display::refresh_interval() const {
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
  return std::chrono::microseconds(1'000'000 / std::max(mode.refresh_rate, 60));
}

void Display::note_size(Settings& settings) const {
  settings.maximized = (SDL_GetWindowFlags(window_) & SDL_WINDOW_MAXIMIZED) != 0;
  if (settings.maximized) return;
  Size size;
  SDL_GetWindowSize(window_, &size.width, &size.height);
  settings.window = {static_cast<int>(size.width / scale()),
                     static_cast<int>(size.height / scale())};
}

}  // namespace ved::gui
