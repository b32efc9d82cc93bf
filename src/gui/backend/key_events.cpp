#include "gui/backend/key_events.hpp"

#include <cctype>

#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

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

bool is_character(SDL_Keycode key) {
  return key >= ' ' && key != SDLK_DELETE && (key & SDLK_SCANCODE_MASK) == 0;
}

/// On X11, SDL has no character for a dead key, though it may type one with Shift or AltGr.
bool is_character_or_dead(SDL_Keycode key) {
  return is_character(key) || key == SDL_SCANCODE_TO_KEYCODE(SDL_SCANCODE_UNKNOWN);
}

/// The Latin letter that the key stands for in shortcuts, in lower case.
std::optional<char> shortcut_letter(const SDL_Keysym& key, Alphabet alphabet) {
  if (key.sym >= SDLK_a && key.sym <= SDLK_z) return static_cast<char>(key.sym);
  // Hebrew and Greek have signs on some of these keys.
  const bool by_place = is_character(key.sym) && (key.sym > 127 || alphabet == Alphabet::other);
  if (by_place && is_between(key.scancode, SDL_SCANCODE_A, SDL_SCANCODE_Z))
    return static_cast<char>('a' + key.scancode - SDL_SCANCODE_A);
  return std::nullopt;
}

/// Windows sends AltGr as left Ctrl with right Alt. Elsewhere it can come as right Alt alone, and
/// shows only in that the key types something else.
bool holds_alt_gr(const SDL_Keysym& key, std::string_view text) {
  if ((key.mod & KMOD_MODE) != 0) return true;
  if ((key.mod & KMOD_RALT) == 0) return false;
  if ((key.mod & KMOD_LCTRL) != 0) return true;
  if (text.empty() || !is_character_or_dead(key.sym)) return false;
  std::string label;
  if (is_character(key.sym)) append_utf8(label, key.sym);
  return lower_case(text) != label;
}

std::string key_name(const SDL_Keysym& key) {
  // On AZERTY the top row types digits only with Shift, but it is labeled with them.
  if (is_between(key.scancode, SDL_SCANCODE_1, SDL_SCANCODE_0))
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

Alphabet keyboard_alphabet() {
  return SDL_GetScancodeFromKey(SDLK_e) == SDL_SCANCODE_UNKNOWN ? Alphabet::other : Alphabet::latin;
}

Modifiers modifiers_of(const SDL_Keysym& key, std::string_view text) {
  const int held = holds_alt_gr(key, text) ? key.mod & ~(KMOD_LCTRL | KMOD_RALT) : key.mod;
  return {(held & KMOD_CTRL) != 0, (held & KMOD_ALT) != 0, (held & KMOD_SHIFT) != 0};
}

bool can_type(const SDL_Keysym& key) {
  return is_character_or_dead(key.sym) ||
         (is_between(key.scancode, SDL_SCANCODE_KP_DIVIDE, SDL_SCANCODE_KP_PERIOD) &&
          key.scancode != SDL_SCANCODE_KP_ENTER);
}

std::optional<KeyPress> key_press_of(const SDL_Keysym& key, std::string_view text,
                                     Alphabet alphabet) {
  if (is_between(key.scancode, SDL_SCANCODE_LCTRL, SDL_SCANCODE_MODE) || key.sym == SDLK_CAPSLOCK ||
      key.sym == SDLK_NUMLOCKCLEAR || (key.mod & KMOD_GUI) != 0)
    return std::nullopt;
  const char typed = text.size() == 1 ? text[0] : '\0';
  // With AltGr, a key is no longer the one on its label.
  if (holds_alt_gr(key, text) && is_character_or_dead(key.sym)) {
    if (text.empty()) return std::nullopt;
    return KeyPress{.name = std::string(text), .typed = typed};
  }
  const std::optional<char> letter = shortcut_letter(key, alphabet);
  KeyPress press = keypad_press(key.scancode, typed)
                       .value_or(KeyPress{.name = letter ? SDL_GetKeyName(*letter) : key_name(key),
                                          .typed = typed});
  const Modifiers held = modifiers_of(key, text);
  press.ctrl = held.ctrl;
  press.alt = held.alt;
  press.shift = held.shift;
  if (letter || press.name.starts_with("Keypad") || press.ctrl || press.alt) return press;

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

SDL_Keysym on_us_layout(SDL_Keysym key, Alphabet alphabet) {
  if (const std::optional<char> letter = shortcut_letter(key, alphabet)) {
    key.sym = static_cast<unsigned char>(*letter);
    key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + *letter - 'a');
  } else if (is_between(key.scancode, SDL_SCANCODE_A, SDL_SCANCODE_Z)) {
    key.scancode = SDL_SCANCODE_UNKNOWN;
  }
  return key;
}

}  // namespace ved::gui
