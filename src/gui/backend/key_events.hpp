#pragma once

#include <SDL_keyboard.h>

#include <optional>
#include <string_view>

#include "ved/workbench/keymap.hpp"

namespace ved::gui {

/// Names a key as the user sees it, on any layout. `text` is what it typed, if anything.
/// Nothing for a modifier alone.
std::optional<KeyPress> key_press_of(const SDL_Keysym& key, std::string_view text);

}  // namespace ved::gui
