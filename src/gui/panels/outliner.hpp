#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

/// The list of objects. Its height is the user's, whatever it holds.
class Outliner {
 public:
  void draw(Ui& ui);

 private:
  void draw_rows(Ui& ui);
  void draw_row(Ui& ui, const Workspace& work, ObjectId id);
  void draw_context_menu(Ui& ui);
  void draw_name_field(Ui& ui, float width);
  void click(Workbench& bench, ObjectId id);
  void begin_renaming(const Workspace& work, ObjectId id);

  Watch<std::pair<ObjectId, std::size_t>> followed_;
  ObjectId anchor_;  ///< Where a range that is selected with Shift begins.
  ObjectId renaming_;
  std::string new_name_;
  bool had_focus_ = false;
  bool wants_menu_ = false;
};

}  // namespace ved::gui
