#pragma once

#include "gui/backend/texture.hpp"
#include "gui/ui.hpp"

namespace ved::gui {

/// A picture of a model, image or palette file, made in the background.
class FilePreview {
 public:
  /// A square picture over a line of figures, or over why there is none.
  void draw(Ui& ui, const Path& path, float side);

 private:
  struct Result {
    Image image;
    std::string caption;
  };

  static Result look_into(const Path& path, Size size, Progress& progress);

  Watch<Path> path_;
  Task<Result> task_;
  Texture texture_;
};

}  // namespace ved::gui
