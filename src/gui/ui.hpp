#pragma once

#include <optional>

#include "gui/widgets/theme.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved::gui {

/// What every panel and dialog draws with.
class Ui {
 public:
  explicit Ui(Workbench& workbench) : bench(workbench) {}

  Workbench& bench;
  Theme theme;

  /// For this frame, a key that the workbench did not get: a dialog, menu or field has the focus.
  std::optional<KeyPress> key;

  bool key_in_field = false;  ///< It was pressed while typing, and ends that field alone.

  /// Set while drawing. The list under the pointer takes Up, Down and Enter from the model.
  bool list_pointed_at = false;
  bool keys_pointed_at = false;  ///< So does the timeline with Delete and Ctrl+A.
  bool wants_renaming = false;
  bool wants_color_editor = false;

  bool shows_progress = false;  ///< A popup must wait, since that dialog closes all others.

  /// Set while drawing, by whatever moves or waits, to get another frame without any input.
  bool wants_frame = false;

  const Colors& colors() const { return theme.colors; }
  bool pressed(std::string_view chord) const { return key && key->chord() == chord; }

  /// Call when a field has changed. The edit is previewed, and runs once the field is let go.
  void propose(Invocation invocation, Basis basis = Basis::present);
  const std::optional<Request>& proposal() const { return proposal_; }
  bool proposing() const { return proposal_.has_value(); }

  void withdraw();

  /// Runs the proposal if its field was let go.
  void settle();

  /// Polls background work, and keeps frames coming until it is done.
  template <class Result>
  bool poll(Task<Result>& task) {
    const bool ended = task.poll();
    wants_frame = wants_frame || task.busy();
    return ended;
  }

 private:
  std::optional<Request> proposal_;
  ImGuiID proposer_ = 0;
};

/// Remembers a value, to do work only when it differs.
template <class T>
class Watch {
 public:
  bool changed(const T& now) { return std::exchange(last_, now) != now; }

 private:
  std::optional<T> last_;
};

}  // namespace ved::gui
