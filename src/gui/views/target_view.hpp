#pragma once

#include "gui/backend/texture.hpp"
#include "gui/ui.hpp"
#include "ved/target/target_preview.hpp"

namespace ved::gui {

/// The main view as the target would draw it. For a large model, it follows as fast as it can.
class TargetView {
 public:
  void draw(Ui& ui, const ImRect& box, const Target& target);

 private:
  void start_picture(Workbench& bench, const Target& target);

  TargetPreview preview_;  ///< The task's alone.
  Task<Image> task_;
  Watch<std::pair<std::uint64_t, Target>> wanted_;
  Texture texture_;
};

}  // namespace ved::gui
