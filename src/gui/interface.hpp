#pragma once

#include "gui/panels/side_panel.hpp"
#include "gui/views/color_chart.hpp"
#include "gui/views/view_area.hpp"
#include "gui/welcome.hpp"
#include "gui/widgets/modal_stack.hpp"

namespace ved::gui {

/// The least room that the interface needs, in unscaled units.
inline constexpr Size smallest_window{860, 580};

/// All that the window shows, in Dear ImGui alone. It needs a context, but no SDL and no display.
class Interface {
 public:
  explicit Interface(Workbench& bench);

  /// Call before ImGui::NewFrame. `display_scale` applies unless the settings name a size.
  void prepare(float display_scale, float density);

  /// Call between ImGui::NewFrame and ImGui::Render, with the time that the spin moves on by.
  void draw(double seconds);

  /// True if the key belongs to a field or a dialog, and ImGui should get it too.
  bool key(const KeyPress& key);

  /// False if there is nothing to recover.
  bool offer_recovery();
  bool has_dialog() const { return !modals_.empty(); }

  /// True while commands must wait, and until their progress is off the screen.
  bool holds_keys() const { return ui_.bench.job.busy() || progress_dialog_ != nullptr; }

  /// Whether keys that were typed meanwhile still mean what they were typed for: the job has
  /// worked, asks nothing, and has taken the focus from no field.
  bool takes_typed_ahead() const {
    return !ui_.bench.job.failed() && !has_dialog() && !progress_took_focus_;
  }

  /// True while something moves, or background work is under way.
  bool wants_frame() const { return ui_.wants_frame; }

  /// Where the views are, as of the last frame.
  const ImRect& views_box() const { return views_box_; }
  const Uploads& uploads() const { return view_area_.uploads(); }

 private:
  /// Returns the menu to open, if one was asked for.
  std::string_view take_dialog_request();
  void take_prompts();
  void draw_editor(ImRect box);

  Ui ui_;
  CurrentTarget target_;
  ViewArea view_area_;
  SidePanel side_panel_{target_};
  std::unique_ptr<Panel> console_ = make_console();
  std::unique_ptr<Panel> timeline_ = make_timeline();
  bool console_shown_ = ui_.bench.options().console;
  Welcome welcome_;
  ColorChart chart_;
  PictureChoices picture_choices_ = PictureChoices::kept_in(ui_.bench.settings);
  ModalStack modals_;
  const Modal* progress_dialog_ = nullptr;
  bool progress_took_focus_ = false;
  ImRect views_box_;
};

}  // namespace ved::gui
