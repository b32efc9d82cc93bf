#pragma once

#include <string_view>
#include <vector>

#include "gui/panels/panels.hpp"

namespace ved::gui {

/// The tabs on the right, over the last command's parameters.
class SidePanel {
 public:
  explicit SidePanel(CurrentTarget& target);

  void draw(Ui& ui, const ImRect& box);
  void focus_last_command() { wants_focus_ = true; }

 private:
  struct Tab {
    std::string name;
    std::unique_ptr<Panel> panel;
  };

  Panel& draw_tabs(Ui& ui, const ImRect& box);
  void draw_last_command(Ui& ui, const ImRect& box);

  std::vector<Tab> tabs_;
  float last_command_height_ = 0;
  bool wants_focus_ = false;
};

}  // namespace ved::gui
