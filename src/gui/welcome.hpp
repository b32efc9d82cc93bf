#pragma once

#include <deque>

#include "gui/backend/texture.hpp"
#include "gui/ui.hpp"

namespace ved::gui {

/// The first screen: the spinning logo, the samples and recent files.
class Welcome {
 public:
  void draw(Ui& ui, const ImRect& box);

 private:
  void draw_logo(Ui& ui, const ImVec2& size);
  void draw_samples(Ui& ui, float width);

  std::optional<PreparedScene> logo_;
  Texture logo_texture_;
  std::deque<Texture> portraits_;
  Watch<int> portrait_side_;
  double turns_ = 0;
  double last_turn_ = 2;
  std::optional<std::size_t> chosen_file_;
};

/// The program's icon.
Image icon_image(int side);

}  // namespace ved::gui
