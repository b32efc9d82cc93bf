#include "gui/backend/text_input.hpp"

#include <algorithm>
#include <utility>

#include "gui/backend/display.hpp"

namespace ved::gui {

TextInput::TextInput() {
  if (video_driver() == "x11") key_text_ = x11_key_text();
}

void TextInput::follow_focus() {
  const ImGuiID field = ImGui::GetIO().WantTextInput ? ImGui::GetActiveID() : 0;
  if (key_text_ && SDL_IsTextInputActive() == SDL_TRUE) started_ = true;
  // A stop between two fields keeps the composition of one out of the other.
  if (started_ && (field == 0 || field != field_)) {
    // It would also drop the text that is still to be taken.
    if (SDL_HasEvent(SDL_TEXTINPUT) == SDL_TRUE) return;
    stop_input_method();
  }
  field_ = field;
  if (field == 0) return;
  if (!std::exchange(started_, true)) SDL_StartTextInput();
  const ImVec2 caret = caret_position();
  const SDL_Rect area{static_cast<int>(caret.x), static_cast<int>(caret.y), 1,
                      static_cast<int>(ImGui::GetFrameHeight())};
  if (SDL_RectEquals(&area, &area_) == SDL_TRUE) return;
  area_ = area;
  SDL_SetTextInputRect(&area_);
}

void TextInput::stop_input_method() {
  started_ = false;
  area_ = {};
  end_composition();
  SDL_StopTextInput();
  // On X11 this gives keys to the input method again, which is better than keys without text.
  if (!key_text_) SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
}

void TextInput::compose(const SDL_Event& event) {
  const bool is_long = event.type == SDL_TEXTEDITING_EXT;
  composition_ = is_long ? event.editExt.text : event.edit.text;
  const int start = is_long ? event.editExt.start : event.edit.start;
  const int selected = is_long ? event.editExt.length : event.edit.length;
  composition_cursor_ = start < 0 ? composition_.size() : start + std::max(selected, 0);
  if (is_long) SDL_free(event.editExt.text);
}

void TextInput::draw_composition() const {
  if (composition_.empty() || !ImGui::GetIO().WantTextInput) return;
  const char* const text = composition_.c_str();
  const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false);
  ImVec2 start = caret_position();
  start.x = std::max(0.0F, std::min(start.x + 1, ImGui::GetIO().DisplaySize.x - size.x));
  const ImVec2 end(start.x + size.x, start.y + size.y);
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(start, end, ImGui::GetColorU32(ImGuiCol_FrameBg));
  list.AddText(start, ink, text);
  list.AddRectFilled({start.x, end.y}, {end.x, end.y + ImGui::GetStyle().WindowBorderSize}, ink);

  const char* cursor = text;
  unsigned letter = 0;
  for (int i = 0; i < composition_cursor_ && *cursor != '\0'; ++i)
    cursor += ImTextCharFromUtf8(&letter, cursor, nullptr);
  const float cursor_x = start.x + ImGui::CalcTextSize(text, cursor).x;
  list.AddRectFilled({cursor_x, start.y}, {cursor_x + 1, end.y}, ink);
}

}  // namespace ved::gui
