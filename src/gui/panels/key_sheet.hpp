#pragma once

#include <set>

#include "gui/ui.hpp"

namespace ved::gui {

/// The timeline's ruler, a row for the keys of all objects together, and one for each object that
/// has some or is selected.
class KeySheet {
 public:
  /// A clip must be in use.
  void draw(Ui& ui);

 private:
  /// All of an object's keys at one time. In the summary's row, the object is not valid.
  using Mark = std::pair<ObjectId, double>;

  /// Between seconds and the screen.
  struct Scale {
    float left = 0;
    float width = 1;
    double seconds = 1;

    float x_of(double time) const { return left + static_cast<float>(time / seconds) * width; }
    double time_at(float x) const { return (x - left) / width * seconds; }
  };

  enum class Drag { none, keys, box };

  void list_rows(const Workspace& work);
  void draw_ruler(Ui& ui, const Clip& clip) const;
  void draw_summary(Ui& ui);
  void draw_spans(const Workspace& work, ObjectId id, float middle) const;
  void draw_row(Ui& ui, const Workspace& work, ObjectId id);
  void forget_missing_keys(const Workspace& work);
  void select_mark(const Workspace& work, const Mark& mark);
  bool is_selected(const Mark& mark) const;
  void take_mouse(Ui& ui);
  void draw_menu(Ui& ui, const Clip& clip);
  Invocation on_selected(std::string_view command) const;
  void run_shift(Workbench& bench, const Invocation& shift);

  Scale scale_;
  Watch<ClipId> clip_;
  Watch<ObjectId> followed_;
  Watch<std::uint64_t> listed_;  ///< Listing visits every object, so playback must not repeat it.
  std::vector<ObjectId> rows_;
  std::vector<double> summary_times_;
  std::set<Mark> selected_;
  std::vector<std::pair<Mark, ImVec2>> drawn_;
  Drag drag_ = Drag::none;
  std::optional<Invocation> shift_;  ///< What the drag would do.
};

}  // namespace ved::gui
