#include "gui/backend/key_events.hpp"

#include <cctype>

namespace ved::gui {
namespace {

bool is_between(SDL_Scancode code, SDL_Scancode first, SDL_Scancode last) {
  return code >= first && code <= last;
}

/// The keypad's keys have the same names with NumLock on or off.
std::optional<KeyPress> keypad_press(SDL_Scancode code, char typed) {
  if (code == SDL_SCANCODE_KP_ENTER) return KeyPress{"Enter"};
  if (!is_between(code, SDL_SCANCODE_KP_DIVIDE, SDL_SCANCODE_KP_PERIOD)) return std::nullopt;
  return KeyPress{.name = SDL_GetScancodeName(code), .typed = typed};
}

std::string key_name(const SDL_Keysym& key) {
  // On AZERTY the top row types digits only with Shift, but it is labeled with them.
  if (is_between(key.scancode, SDL_SCANCODE_1, SDL_SCANCODE_0))
    return SDL_GetScancodeName(key.scancode);
  // A non-Latin layout has its shortcuts where a US one has them.
  const bool foreign = key.sym > 127 && (key.sym & SDLK_SCANCODE_MASK) == 0;
  if (foreign && is_between(key.scancode, SDL_SCANCODE_A, SDL_SCANCODE_Z))
    return SDL_GetScancodeName(key.scancode);
  switch (key.sym) {
    case SDLK_RETURN:
      return "Enter";
    case SDLK_PAGEUP:
      return "Page Up";
    case SDLK_PAGEDOWN:
      return "Page Down";
    default:
      return SDL_GetKeyName(key.sym);
  }
}

}  // namespace

std::optional<KeyPress> key_press_of(const SDL_Keysym& key, std::string_view text) {
  if (is_between(key.scancode, SDL_SCANCODE_LCTRL, SDL_SCANCODE_MODE) || key.sym == SDLK_CAPSLOCK ||
      key.sym == SDLK_NUMLOCKCLEAR || (key.mod & KMOD_GUI) != 0)
    return std::nullopt;
  const char typed = text.size() == 1 ? text[0] : '\0';
  KeyPress press =
      keypad_press(key.scancode, typed).value_or(KeyPress{.name = key_name(key), .typed = typed});
  press.ctrl = (key.mod & KMOD_CTRL) != 0;
  press.alt = (key.mod & KMOD_LALT) != 0;
  press.shift = (key.mod & KMOD_SHIFT) != 0;
  if (press.name.starts_with("Keypad") || press.ctrl || press.alt) return press;

  // A sign is whatever key types it, with Shift or AltGr as the layout needs.
  const bool labeled_digit =
      is_between(key.scancode, SDL_SCANCODE_1, SDL_SCANCODE_0) && !press.shift;
  if (std::ispunct(static_cast<unsigned char>(typed)) != 0 && !labeled_digit)
    return KeyPress{.name = std::string(1, typed), .typed = typed};
  // Cyrillic layouts have letters on these two keys, and no < or > anywhere else.
  if (press.shift && text.size() > 1 && key.scancode == SDL_SCANCODE_COMMA) return KeyPress{"<"};
  if (press.shift && text.size() > 1 && key.scancode == SDL_SCANCODE_PERIOD) return KeyPress{">"};
  if (std::isdigit(static_cast<unsigned char>(typed)) != 0) press.shift = false;
  if (press.name.empty()) return std::nullopt;
  return press;
}

}  // namespace ved::gui
