#pragma once

#include <string>

namespace ved::gui {

std::string clipboard_text();

/// Throws an Error, and leaves the clipboard empty, if the desktop cannot take so much.
void copy_to_clipboard(const std::string& text);

}  // namespace ved::gui
