#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/ui.hpp"

namespace ved::gui {

/// What the picture dialog offers of the document's own cameras and background.
class PictureFilming {
 public:
  /// It starts with what the window looks through, or with the cameras of a clip that moves them.
  explicit PictureFilming(const Workbench& bench);

  /// Draws nothing for a document without cameras.
  void draw_choice(const Ui& ui);

  /// For `PictureOptions::through`.
  std::optional<std::string> through() const;

  /// Whether the document gives pictures of that clip their background.
  bool has_background(ClipId clip) const;

  int fps;

 private:
  Scene scene_;
  std::vector<std::string> choices_{"No camera", "The clip's camera"};
  std::size_t chosen_ = 0;
};

/// The frames go into a folder with the file's name, unless that has a place for their numbers.
Path frame_pattern_for(const Path& chosen);

}  // namespace ved::gui
