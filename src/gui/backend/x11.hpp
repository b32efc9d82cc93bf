#pragma once

// What SDL does not tell of an X11 desktop. Its libraries are loaded by name, as SDL may do too, so
// that the command line does not need them.

#include <memory>
#include <optional>

namespace ved::gui {

/// The resource `Xft.dpi`, in which desktops announce their scale.
std::optional<double> xft_dpi();

/// While this lives, keys come with their text even when SDL's text input is stopped.
class KeyText {
 public:
  KeyText() = default;
  KeyText(const KeyText&) = delete;
  KeyText& operator=(const KeyText&) = delete;
  virtual ~KeyText() = default;
};

/// Null if a library is missing. It empties SDL's queue of events, so call it before a window
/// opens.
std::unique_ptr<KeyText> x11_key_text();

}  // namespace ved::gui
