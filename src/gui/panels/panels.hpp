#pragma once

#include <memory>

#include "gui/ui.hpp"
#include "ved/target/target.hpp"

namespace ved::gui {

/// One tab of the side panel, or the console. Only the one on show does any work.
class Panel {
 public:
  virtual ~Panel() = default;
  virtual void draw(Ui& ui) = 0;

  /// The user has just asked for it.
  virtual void focus() {}
};

/// The document's target with its settings, read again when those change.
class CurrentTarget {
 public:
  const std::optional<Target>& of(Workbench& bench);
  const std::string& error() const { return error_; }

 private:
  Watch<std::tuple<std::string, SettingTexts, Path>> source_;
  std::optional<Target> target_;
  std::string error_;
};

std::unique_ptr<Panel> make_model_panel();
std::unique_ptr<Panel> make_lists_panel();
std::unique_ptr<Panel> make_scene_panel();
std::unique_ptr<Panel> make_kit_panel();
std::unique_ptr<Panel> make_check_panel(CurrentTarget& target);
std::unique_ptr<Panel> make_target_panel(CurrentTarget& target);
std::unique_ptr<Panel> make_history_panel();
std::unique_ptr<Panel> make_console();
std::unique_ptr<Panel> make_timeline();

void draw_palette_section(Ui& ui);
void draw_look_section(Ui& ui);

/// Call after a view's item. True while a model of the kit is being dragged over it.
bool take_kit_drop(Ui& ui, const Pointer& pointer);

/// The palette as a grid, with `marked` framed. Returns the color that was clicked.
std::optional<int> swatch_grid(const Ui& ui, int marked, bool numbered);

}  // namespace ved::gui
