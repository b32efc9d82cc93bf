#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

/// The objects, each under its parent. Its height is the user's, whatever it holds.
class Outliner {
 public:
  void draw(Ui& ui);

  struct Row {
    ObjectId object;
    int depth = 0;
  };

  static std::vector<Row> rows_of(const Scene& scene);

 private:
  std::size_t row_of(ObjectId id) const;
  void draw_rows(Ui& ui);
  void draw_row(Ui& ui, const Workspace& work, const Row& row);
  void draw_context_menu(Ui& ui);
  void draw_name_field(Ui& ui, float width);
  void click(Workbench& bench, ObjectId id);
  void begin_renaming(const Workspace& work, ObjectId id);

  Watch<std::pair<ObjectId, std::size_t>> followed_;
  Watch<std::uint64_t> listed_;
  std::vector<Row> rows_;
  ObjectId anchor_;  ///< Where a range that is selected with Shift begins.
  ObjectId renaming_;
  std::string new_name_;
  bool had_focus_ = false;
  bool wants_menu_ = false;
};

}  // namespace ved::gui
