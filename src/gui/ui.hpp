#pragma once

#include <optional>

#include "gui/widgets/theme.hpp"
#include "ved/platform/system_fonts.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved::gui {

/// The state of the list from which a font is chosen.
struct FontList {
  std::vector<InstalledFont> fonts;
  std::string search;
  bool is_confirmed = false;  ///< Enter was pressed in the search field.
};

/// What every panel and dialog draws with.
class Ui {
 public:
  explicit Ui(Workbench& workbench) : bench(workbench) {}

  Workbench& bench;
  Theme theme;
  FontList font_list;

  /// For this frame, a key that the workbench did not get: a dialog, menu or field has the focus.
  std::optional<KeyPress> key;

  bool key_in_field = false;  ///< It was pressed while typing, and ends that field alone.

  /// Set while drawing. The list under the pointer takes Up, Down and Enter from the model.
  bool list_pointed_at = false;
  bool keys_pointed_at = false;  ///< So does the timeline with Delete and Ctrl+A.
  bool wants_renaming = false;
  bool wants_color_editor = false;

  bool shows_form = false;      ///< The views can still be turned, though it is a dialog.
  bool shows_progress = false;  ///< A popup must wait, since that dialog closes all others.

  /// Set while drawing, by whatever moves or waits, to get another frame without any input.
  bool wants_frame = false;

  const Colors& colors() const { return theme.colors; }
  bool pressed(std::string_view chord) const { return key && key->chord() == chord; }

  /// Call when a field has changed. The edit is previewed, and runs once the field is let go.
  void propose(Invocation invocation, Basis basis = Basis::present);
  bool proposing() const { return proposal_.has_value(); }

  /// What has been typed for this command, but is not in the document. It outlasts a refusal, since
  /// the way from one direction to another can lead through 0,0,0.
  const Invocation* draft(const Command& command) const;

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
  std::optional<Invocation> draft_;
  std::uint64_t draft_version_ = 0;  ///< Of the editor.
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
