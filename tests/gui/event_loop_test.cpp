#include "gui/event_loop.hpp"

#include <gtest/gtest.h>

#include "desktop.hpp"
#include "gui/backend/fallback_glyphs.hpp"
#include "ved/platform/system.hpp"

// Xvfb has no input method, and does not send keys as Windows does. So these tests put the events
// into SDL's queue.

namespace ved::gui {
namespace {

class InjectedEvents : public testing::Test {
 protected:
  InjectedEvents() {
    bench_.prompts.greeting = false;
    bench_.editor().run("add.cube");
    settle();
  }

  void settle() {
    do {
      loop_.answer();
    } while (bench_.at_work() || interface_.holds_keys());
    loop_.answer();
  }

  static void push(SDL_Event event) { SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0); }

  void push_key(Uint32 type, SDL_Scancode place, int modifiers = KMOD_NONE) const {
    push({.key = {
              .type = type,
              .windowID = SDL_GetWindowID(display_.window()),
              .keysym = {place, SDL_GetKeyFromScancode(place), static_cast<Uint16>(modifiers)}}});
  }

  void tap(SDL_Scancode place, int modifiers = KMOD_NONE, const char* text = nullptr) {
    push_key(SDL_KEYDOWN, place, modifiers);
    if (text != nullptr) push_text(text);
    push_key(SDL_KEYUP, place, modifiers);
    settle();
  }

  void tap_with_windows_alt_gr(SDL_Scancode place, const char* text) {
    push_key(SDL_KEYDOWN, SDL_SCANCODE_LCTRL, KMOD_LCTRL);
    push_key(SDL_KEYDOWN, SDL_SCANCODE_RALT, KMOD_LCTRL | KMOD_RALT);
    tap(place, KMOD_LCTRL | KMOD_RALT, text);
    push_key(SDL_KEYUP, SDL_SCANCODE_LCTRL, KMOD_RALT);
    push_key(SDL_KEYUP, SDL_SCANCODE_RALT);
    settle();
  }

  static void push_text(const char* text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    push(event);
  }

  void compose(const char* text) {
    push({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text)}});
    settle();
  }

  /// The box around all that is drawn over the interface.
  static ImRect overlay() {
    ImRect box(FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX);
    for (const ImDrawVert& corner :
         ImGui::GetForegroundDrawList(ImGui::GetMainViewport())->VtxBuffer)
      box.Add(corner.pos);
    return box;
  }

  const Object& cube() const { return bench_.work().scene.objects.at(0); }

  Display open_display() const {
    set_environment("DISPLAY", desktop_.name());
    return Display(Settings());
  }

  test::Desktop desktop_;
  Display display_ = open_display();
  Workbench bench_{{}, desktop_.folder / "recovery"};
  Interface interface_{bench_};
  EventLoop loop_{display_, bench_, interface_, desktop_.folder / "settings.json"};
};

TEST_F(InjectedEvents, WindowsAltGrTypesSignsInAField) {
  tap(SDL_SCANCODE_F2);
  tap_with_windows_alt_gr(SDL_SCANCODE_MINUS, "\\");
  tap_with_windows_alt_gr(SDL_SCANCODE_Q, "@");
  tap(SDL_SCANCODE_RETURN);
  EXPECT_EQ(cube().name, "\\@");
  EXPECT_FALSE(interface_.has_dialog());
}

TEST_F(InjectedEvents, WindowsAltGrWithQDoesNotAskToQuitAsCtrlDoes) {
  tap_with_windows_alt_gr(SDL_SCANCODE_Q, "@");
  EXPECT_FALSE(interface_.has_dialog() || bench_.prompts.quitting);
  tap(SDL_SCANCODE_Q, KMOD_LCTRL);
  EXPECT_TRUE(interface_.has_dialog() || bench_.prompts.quitting);
}

TEST_F(InjectedEvents, AnInputMethodsTextIsTakenAfterF2) {
  tap(SDL_SCANCODE_F2);
  push_text("立方体");
  tap(SDL_SCANCODE_RETURN);
  EXPECT_EQ(cube().name, "立方体");

  // Even straight after the key went down.
  tap(SDL_SCANCODE_F2, KMOD_NONE, "箱");
  tap(SDL_SCANCODE_RETURN);
  EXPECT_EQ(cube().name, "箱");
}

TEST_F(InjectedEvents, AShortcutIsNotTypedIntoTheFieldThatItOpens) {
  bench_.settings.keymap.bind(*bench_.settings.keymap.command_for("F2"), "J");
  tap(SDL_SCANCODE_J, KMOD_NONE, "j");
  tap(SDL_SCANCODE_K, KMOD_NONE, "k");
  tap(SDL_SCANCODE_RETURN);
  EXPECT_EQ(cube().name, "k");
}

TEST_F(InjectedEvents, TheInputMethodIsOnOnlyInAField) {
  EXPECT_FALSE(SDL_IsTextInputActive());
  tap(SDL_SCANCODE_F2);
  EXPECT_TRUE(SDL_IsTextInputActive());
  tap(SDL_SCANCODE_ESCAPE);
  EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(InjectedEvents, TheCandidatesFollowTheCaret) {
  tap(SDL_SCANCODE_F2);
  tap(SDL_SCANCODE_BACKSPACE);
  const SDL_Rect start = display_.text_input().area();
  EXPECT_GT(start.x, interface_.views_box().Max.x);
  push_text("wheel");
  settle();
  EXPECT_NEAR(display_.text_input().area().x, start.x + ImGui::CalcTextSize("wheel").x, 1.5);
  EXPECT_EQ(display_.text_input().area().y, start.y);
}

TEST_F(InjectedEvents, ACompositionShowsAtTheCaretUntilItIsConfirmed) {
  tap(SDL_SCANCODE_F2);
  tap(SDL_SCANCODE_BACKSPACE);
  compose("はこ");
  EXPECT_FALSE(frame_lacks_glyphs());
  EXPECT_NEAR(overlay().Min.x, display_.text_input().area().x, 2);
  EXPECT_NEAR(overlay().Min.y, display_.text_input().area().y, 2);
  EXPECT_NEAR(overlay().GetWidth(), ImGui::CalcTextSize("はこ").x, 2);
  push_text("箱");
  settle();
  EXPECT_TRUE(overlay().IsInverted());
  tap(SDL_SCANCODE_RETURN);
  EXPECT_EQ(cube().name, "箱");
}

TEST_F(InjectedEvents, AKeyActsAfterTheCompositionThatItConfirms) {
  tap(SDL_SCANCODE_F2);
  compose("한");
  push_key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
  push_text(" ");
  push_text("한");
  push_key(SDL_KEYUP, SDL_SCANCODE_SPACE);
  compose("글");
  tap(SDL_SCANCODE_RETURN, KMOD_NONE, "글");
  EXPECT_EQ(cube().name, "한 글");
}

TEST_F(InjectedEvents, ACompositionEndsWithItsField) {
  tap(SDL_SCANCODE_F2);
  compose("はこ");
  tap(SDL_SCANCODE_ESCAPE);
  tap(SDL_SCANCODE_F2);
  EXPECT_TRUE(overlay().IsInverted());
}

}  // namespace
}  // namespace ved::gui
