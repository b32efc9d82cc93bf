#pragma once

#include <set>

#include "gui/ui.hpp"

namespace ved::gui {

/// The objects, each under its parent. Its height is the user's, whatever it holds.
class Outliner {
 public:
  void draw(Ui& ui);

  struct Row {
    ObjectId object;
    int depth = 0;
    bool has_children = false;
  };

  /// Without the descendants of those that are `folded`.
  static std::vector<Row> rows_of(const Scene& scene, const std::set<ObjectKey>& folded = {});

 private:
  /// Its own, or that of the folded ancestor that hides it.
  std::size_t row_of(const Scene& scene, ObjectId id) const;
  void draw_fold_button(Ui& ui, const Object& object);
  void draw_rows(Ui& ui);
  void draw_row(Ui& ui, const Workspace& work, const Row& row);
  void draw_context_menu(Ui& ui);
  void draw_name_field(Ui& ui, float width);
  void click(Workbench& bench, ObjectId id);
  void begin_renaming(const Workspace& work, ObjectId id);

  Watch<std::pair<ObjectId, std::size_t>> followed_;
  Watch<std::uint64_t> listed_;
  std::vector<Row> rows_;
  std::set<ObjectKey> folded_;
  ObjectId anchor_;  ///< Where a range that is selected with Shift begins.
  ObjectId renaming_;
  std::string new_name_;
  bool had_focus_ = false;
  bool wants_menu_ = false;
};

}  // namespace ved::gui
