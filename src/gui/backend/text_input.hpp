#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "gui/backend/imgui_versions.hpp"
#include "gui/backend/x11.hpp"

namespace ved::gui {

/// Turns the desktop's input method on in fields, and off elsewhere, where it would swallow the
/// shortcuts. Keys come with their text either way, as signs and typed amounts depend on the
/// layout.
class TextInput {
 public:
  /// Call after SDL_Init, and before a window opens.
  TextInput();

  /// Call after a frame, when the events that have come are taken.
  void follow_focus();

  /// Call when the window gets the focus, at which SDL starts the input method by itself.
  void note_window_focus() { started_ = true; }

  /// Takes an SDL_TEXTEDITING or SDL_TEXTEDITING_EXT, and frees the latter's text.
  void compose(const SDL_Event& event);
  const std::string& composition() const { return composition_; }
  void end_composition() { composition_.clear(); }

  /// Call just before ImGui::Render. It shows the text that is not yet confirmed, at the caret.
  void draw_composition() const;

  /// Where the input method was told to keep its candidates close to. Empty while it is off.
  const SDL_Rect& area() const { return area_; }

 private:
  void stop_input_method();

  std::unique_ptr<KeyText> key_text_;
  ImGuiID field_ = 0;
  bool started_ = true;  ///< As SDL starts.
  SDL_Rect area_{};
  std::string composition_;
  int composition_cursor_ = 0;  ///< In letters.
};

}  // namespace ved::gui
