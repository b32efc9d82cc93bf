#include "gui/backend/key_events.hpp"

#include <gtest/gtest.h>

namespace ved::gui {
namespace {

std::string chord_of(SDL_Scancode place, SDL_Keycode label, int modifiers,
                     std::string_view text = "", Alphabet alphabet = Alphabet::latin) {
  return key_press_of({place, label, static_cast<Uint16>(modifiers)}, text, alphabet)
      .value_or(KeyPress{"nothing"})
      .chord();
}

}  // namespace

TEST(KeyEvents, ACapitalMeansShiftAndNeverCapsLock) {
  EXPECT_EQ(chord_of(SDL_SCANCODE_E, SDLK_e, KMOD_CAPS, "E"), "E");
  EXPECT_EQ(chord_of(SDL_SCANCODE_E, SDLK_e, KMOD_CAPS | KMOD_LSHIFT, "e"), "Shift+E");
  EXPECT_EQ(chord_of(SDL_SCANCODE_LSHIFT, SDLK_LSHIFT, KMOD_LSHIFT), "nothing");
}

TEST(KeyEvents, TheKeypadIsTheSameWithNumLockOnOrOff) {
  EXPECT_EQ(chord_of(SDL_SCANCODE_KP_8, SDLK_KP_8, KMOD_NUM, "8"), "Keypad 8");
  EXPECT_EQ(chord_of(SDL_SCANCODE_KP_8, SDLK_KP_8, KMOD_NONE), "Keypad 8");
  EXPECT_EQ(chord_of(SDL_SCANCODE_KP_PERIOD, SDLK_KP_PERIOD, KMOD_NUM, "."), "Keypad .");
}

TEST(KeyEvents, OnQwertzUndoIsOnTheKeyLabeledZ) {
  EXPECT_EQ(chord_of(SDL_SCANCODE_Y, SDLK_z, KMOD_LCTRL), "Ctrl+Z");
  EXPECT_EQ(chord_of(SDL_SCANCODE_NONUSBACKSLASH, SDLK_LESS, KMOD_NONE, "<"), "<");
  EXPECT_EQ(chord_of(SDL_SCANCODE_NONUSBACKSLASH, SDLK_LESS, KMOD_LSHIFT, ">"), ">");
}

TEST(KeyEvents, OnAzertySignsWorkAsTypedAndDigitsEitherWay) {
  EXPECT_EQ(chord_of(SDL_SCANCODE_W, SDLK_z, KMOD_LCTRL), "Ctrl+Z");
  EXPECT_EQ(chord_of(SDL_SCANCODE_COMMA, SDLK_SEMICOLON, KMOD_LSHIFT, "."), ".");
  EXPECT_EQ(chord_of(SDL_SCANCODE_1, SDLK_AMPERSAND, KMOD_NONE, "&"), "1");
  EXPECT_EQ(chord_of(SDL_SCANCODE_1, SDLK_AMPERSAND, KMOD_LSHIFT, "1"), "1");
}

TEST(KeyEvents, OnARussianLayoutShortcutsKeepTheirPlaces) {
  EXPECT_EQ(chord_of(SDL_SCANCODE_S, U'ы', KMOD_LCTRL), "Ctrl+S");
  EXPECT_EQ(chord_of(SDL_SCANCODE_C, U'с', KMOD_NONE, "с"), "C");
  EXPECT_EQ(chord_of(SDL_SCANCODE_SLASH, SDLK_PERIOD, KMOD_NONE, "."), ".");
  EXPECT_EQ(chord_of(SDL_SCANCODE_COMMA, U'б', KMOD_LSHIFT, "Б"), "<");
}

TEST(KeyEvents, OnAHebrewLayoutWKeepsItsPlaceThoughItTypesASign) {
  EXPECT_EQ(chord_of(SDL_SCANCODE_W, SDLK_QUOTE, KMOD_NONE, "'", Alphabet::other), "W");
  // Windows labels the keys of such a layout with Latin letters.
  EXPECT_EQ(chord_of(SDL_SCANCODE_W, SDLK_w, KMOD_NONE, "'"), "W");
  // Dvorak has a sign there too, but has W elsewhere.
  EXPECT_EQ(chord_of(SDL_SCANCODE_W, SDLK_COMMA, KMOD_NONE, ","), ",");
}

TEST(KeyEvents, AltGrIsNeitherCtrlNorAlt) {
  for (const int alt_gr : {KMOD_LCTRL | KMOD_RALT, int{KMOD_RALT}, int{KMOD_MODE}}) {
    EXPECT_EQ(chord_of(SDL_SCANCODE_Q, SDLK_q, alt_gr, "@"), "@");
    EXPECT_EQ(chord_of(SDL_SCANCODE_E, SDLK_e, alt_gr, "€"), "€");
    EXPECT_EQ(chord_of(SDL_SCANCODE_8, SDLK_8, alt_gr, "["), "[");
  }
  EXPECT_EQ(chord_of(SDL_SCANCODE_S, SDLK_s, KMOD_LCTRL | KMOD_RALT), "nothing");
}

TEST(KeyEvents, OnAUsLayoutRightAltIsAlt) {
  // With Alt, Windows gives no text, and X11 gives the key's own.
  EXPECT_EQ(chord_of(SDL_SCANCODE_H, SDLK_h, KMOD_RALT), "Alt+H");
  EXPECT_EQ(chord_of(SDL_SCANCODE_H, SDLK_h, KMOD_RALT, "h"), "Alt+H");
  EXPECT_EQ(chord_of(SDL_SCANCODE_H, SDLK_h, KMOD_RALT | KMOD_CAPS, "H"), "Alt+H");
  EXPECT_EQ(chord_of(SDL_SCANCODE_LEFT, SDLK_LEFT, KMOD_RALT), "Alt+Left");
}

}  // namespace ved::gui
