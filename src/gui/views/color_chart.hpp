#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

/// Colors the polygon just made, or else the selection. It never stands in the way: a click
/// elsewhere, or a key that it has no use for, closes it and goes on as usual.
class ColorChart {
 public:
  void open(const Workbench& bench);
  bool is_open() const { return open_; }

  /// True if the chart took the key.
  bool key(Workbench& bench, const KeyPress& key);

  /// In the top right corner of `box`.
  void draw(Ui& ui, const ImRect& box);

 private:
  void choose(Workbench& bench, int index);
  void choose(Workbench& bench, Rgb color);

  bool open_ = false;
  bool just_opened_ = false;
  bool mixing_ = false;
  int marked_ = 0;
  std::string typed_;
  Rgb mixed_;
};

}  // namespace ved::gui
