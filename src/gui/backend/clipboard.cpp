#include "gui/backend/clipboard.hpp"

#include <imgui.h>

#include "gui/backend/display.hpp"
#include "ved/base/error.hpp"

namespace ved::gui {

std::string clipboard_text() {
  const char* text = ImGui::GetClipboardText();
  return text != nullptr ? text : "";
}

void copy_to_clipboard(const std::string& text) {
  // SDL 2 sends it all in one request, and a longer one than X11 allows ends the program.
  constexpr std::size_t most_megabytes = 16;
  const bool fits = text.size() <= most_megabytes * 1'000'000 || video_driver() != "x11";
  ImGui::SetClipboardText(fits ? text.c_str() : "");
  if (!fits) fail("the desktop's clipboard holds at most {} MB", most_megabytes);
}

}  // namespace ved::gui
