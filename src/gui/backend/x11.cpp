#include "gui/backend/x11.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <array>
#include <cstdint>
#include <utility>

#include "ved/base/text.hpp"

#ifdef SDL_VIDEO_DRIVER_X11
#include <X11/Xutil.h>
#endif

namespace ved::gui {

#ifdef SDL_VIDEO_DRIVER_X11

namespace {

class SharedLibrary {
 public:
  explicit SharedLibrary(const char* name) : handle_(SDL_LoadObject(name), SDL_UnloadObject) {}

  /// Null if the library is missing.
  template <class Function>
  Function* find(const char* name) const {
    return handle_ ? reinterpret_cast<Function*>(SDL_LoadFunction(handle_.get(), name)) : nullptr;
  }

 private:
  std::unique_ptr<void, void (*)(void*)> handle_;
};

/// SDL has one switch for both the text of keys and the input method. With that off, this reads the
/// text from the X event, which SDL reports just before its own.
class X11KeyText : public KeyText {
 public:
  X11KeyText() {
    if (!works()) return;
    SDL_SetEventFilter(
        [](void* self, SDL_Event* event) -> int {
          return static_cast<X11KeyText*>(self)->lets_pass(*event);
        },
        this);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
  }

  ~X11KeyText() override { SDL_SetEventFilter(nullptr, nullptr); }

  bool works() const { return look_up_ != nullptr && to_utf8_ != nullptr; }

 private:
  bool lets_pass(SDL_Event& event) {
    if (event.type == SDL_KEYDOWN && text_) {
      enqueue(event);
      enqueue_text();
      return false;
    }
    if (event.type != SDL_SYSWMEVENT) return true;
    // SDL reports no key for one that it has no name for.
    enqueue_text();
    const XEvent& raw = event.syswm.msg->msg.x11.event;
    if (raw.type == KeyPress && SDL_IsTextInputActive() == SDL_FALSE) read_text(raw.xkey);
    return false;
  }

  void read_text(XKeyEvent key) {
    // The result of a dead key has no key code, and only SDL can read it.
    if (key.keycode == 0) return void(SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE));
    KeySym symbol = NoSymbol;
    std::array<char, 8> latin1{};
    look_up_(&key, latin1.data(), latin1.size(), &symbol, nullptr);
    SDL_Event event{.text = {.type = SDL_TEXTINPUT, .timestamp = SDL_GetTicks()}};
    to_utf8_(symbol, event.text.text, sizeof event.text.text);
    const auto first = static_cast<unsigned char>(event.text.text[0]);
    if (first >= ' ' && first != 127 && (key.state & ControlMask) == 0) text_ = event;
  }

  static void enqueue(SDL_Event& event) { SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0); }

  void enqueue_text() {
    if (text_) enqueue(*text_);
    text_.reset();
  }

  using KeysymToUtf8 = int(std::uint32_t, char*, std::size_t);

  SharedLibrary xlib_{"libX11.so.6"};
  SharedLibrary xkbcommon_{"libxkbcommon.so.0"};
  decltype(XLookupString)* look_up_ = xlib_.find<decltype(XLookupString)>("XLookupString");
  KeysymToUtf8* to_utf8_ = xkbcommon_.find<KeysymToUtf8>("xkb_keysym_to_utf8");
  std::optional<SDL_Event> text_;
};

}  // namespace

std::optional<double> xft_dpi() {
  const SharedLibrary xlib("libX11.so.6");
  const auto open = xlib.find<decltype(XOpenDisplay)>("XOpenDisplay");
  if (open == nullptr) return std::nullopt;
  const std::unique_ptr<Display, int (*)(Display*)> display(
      open(nullptr), xlib.find<decltype(XCloseDisplay)>("XCloseDisplay"));
  if (!display) return std::nullopt;
  const char* value = xlib.find<decltype(XGetDefault)>("XGetDefault")(display.get(), "Xft", "dpi");
  return parse_number(trim(value != nullptr ? value : ""));
}

std::unique_ptr<KeyText> x11_key_text() {
  auto text = std::make_unique<X11KeyText>();
  return text->works() ? std::move(text) : nullptr;
}

#else

std::optional<double> xft_dpi() { return std::nullopt; }
std::unique_ptr<KeyText> x11_key_text() { return nullptr; }

#endif

}  // namespace ved::gui
