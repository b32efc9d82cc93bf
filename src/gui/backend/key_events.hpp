#pragma once

#include <SDL_keyboard.h>

#include <optional>
#include <string_view>

#include "ved/workbench/keymap.hpp"

namespace ved::gui {

/// A layout without Latin letters has its shortcuts where a US one has them.
enum class Alphabet { latin, other };

/// That of the layout in use.
Alphabet keyboard_alphabet();

/// The modifiers that are held. AltGr is none of them.
struct Modifiers {
  bool ctrl = false;
  bool alt = false;
  bool shift = false;
};

/// `text` is what the key typed, if anything.
Modifiers modifiers_of(const SDL_Keysym& key, std::string_view text);

/// False for keys such as F2 and Enter. Text that follows one of those is an input method's.
bool can_type(const SDL_Keysym& key);

/// Names a key as the user sees it, on any layout. Nothing for a modifier alone.
std::optional<KeyPress> key_press_of(const SDL_Keysym& key, std::string_view text,
                                     Alphabet alphabet);

/// The key that has the same letter on a US layout, which is where Dear ImGui looks for Ctrl+A.
SDL_Keysym on_us_layout(SDL_Keysym key, Alphabet alphabet);

}  // namespace ved::gui
