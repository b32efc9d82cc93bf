#include "gui/interface.hpp"

#include <algorithm>

#include "gui/backend/clipboard.hpp"
#include "gui/bars.hpp"
#include "gui/menus.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

// Each of these cuts a strip off the box, and returns it.
ImRect cut_top(ImRect& box, float size) {
  return {std::exchange(box.Min, {box.Min.x, box.Min.y + size}), {box.Max.x, box.Min.y}};
}
ImRect cut_left(ImRect& box, float size) {
  return {std::exchange(box.Min, {box.Min.x + size, box.Min.y}), {box.Min.x, box.Max.y}};
}

ImRect cut_bottom(ImRect& box, float size) {
  const ImVec2 end = std::exchange(box.Max, {box.Max.x, box.Max.y - size});
  return {{box.Min.x, box.Max.y}, end};
}

ImRect cut_right(ImRect& box, float size) {
  const ImVec2 end = std::exchange(box.Max, {box.Max.x - size, box.Max.y});
  return {{box.Max.x, box.Min.y}, end};
}

/// The edge of a panel on the right or at the bottom. Dragging it sets the panel's unscaled size.
void draw_splitter(Ui& ui, const char* name, const ImRect& box, float panel_end,
                   double& panel_size) {
  const bool upright = box.GetHeight() > box.GetWidth();
  const Region region(name, box, {ui.colors().panel});
  ImGui::InvisibleButton("edge", {std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)});
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, ui.colors().accent);
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
  const float size = (panel_end - (upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y)) /
                     ui.theme.choice.scale;
  panel_size = std::clamp(size, upright ? 310.0F : 90.0F, 1200.0F);
}

}  // namespace

Interface::Interface(Workbench& bench) : ui_(bench) {
  ImGuiIO& io = ImGui::GetIO();
  bench.clipboard = {clipboard_text, copy_to_clipboard};
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigInputTextCursorBlink = false;  // A blink would keep an idle window drawing.
}

void Interface::prepare(float display_scale, float density) {
  const Settings& settings = ui_.bench.settings;
  const float wanted =
      settings.ui_scale > 0 ? static_cast<float>(settings.ui_scale) : display_scale;
  // Any larger, and the menu that undoes the choice would be off the screen.
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const float most =
      std::floor(4 * std::min(room.x / smallest_window.width, room.y / smallest_window.height)) / 4;
  ui_.theme.use({settings.options.light_theme, std::min(wanted, std::max(most, 1.0F)), density});
}

bool Interface::offer_recovery() {
  auto slots = claim_abandoned_copies(ui_.bench.recovery.folder());
  if (slots.empty()) return false;
  modals_.push(make_recovery_dialog(std::move(slots)));
  return true;
}

bool Interface::key(const KeyPress& key) {
  Workbench& bench = ui_.bench;
  const bool typing = ImGui::GetIO().WantTextInput;
  if (key.name == "Escape" && ui_.proposing()) {
    ui_.withdraw();
    return false;
  }
  const int dialog_levels = modals_.empty() ? 0 : 1;
  if (key.name == "Escape" && open_popups() > dialog_levels) {
    close_popups(dialog_levels);
    return false;
  }
  ui_.key_in_field = typing;
  const bool is_for_a_list =
      !typing && !key.ctrl && (key.name == "Up" || key.name == "Down" || key.name == "Enter");
  if (open_popups() > dialog_levels && !typing &&
      (is_for_a_list || key.name == "Left" || key.name == "Right")) {
    if (key.name == "Enter") activate_focused_item();
    return key.name != "Enter";
  }
  if (is_for_a_list && ui_.list_pointed_at && modals_.empty() && !chart_.is_open() &&
      !bench.tools.in_gesture()) {
    ui_.key = key;
    return false;
  }
  const bool is_for_keys = key.name == "Delete" || key.chord() == "Ctrl+A";
  if (is_for_keys && !typing && ui_.keys_pointed_at && open_popups() == 0 &&
      !bench.tools.in_gesture()) {
    ui_.key = key;
    return false;
  }
  if (!modals_.empty() || (open_popups() > 0 && !typing)) {
    if (modals_.empty() || open_popups() <= dialog_levels) ui_.key = key;
    return !modals_.empty();
  }
  if (typing || ui_.proposing()) {
    // No field has a use for these, and saving must work wherever the focus is.
    const Command* command = bench.settings.keymap.command_for(key.chord());
    const bool is_function_key = key.name.size() > 1 && key.name[0] == 'F';
    if (command == nullptr || !(is_function_key || (key.ctrl && command->menu == "File")))
      return true;
    ImGui::ClearActiveID();
    ui_.settle();
  }
  if (chart_.is_open() && chart_.key(bench, key)) return false;
  // The welcome screen gives way to any key that works on the model or its views.
  const Command* command = bench.settings.keymap.command_for(key.chord());
  if (command != nullptr && command->menu != "File" && command->menu != "Help" &&
      !command->traits.keeps_greeting)
    bench.prompts.greeting = false;
  bench.tools.key(key);
  return false;
}

void Interface::draw(double seconds) {
  Workbench& bench = ui_.bench;
  ui_.wants_frame = false;
  ui_.list_pointed_at = ui_.keys_pointed_at = false;
  ui_.shows_progress = progress_dialog_ != nullptr;
  ui_.shows_form = modals_.shows_form();
  bench.update(seconds);

  draw_menu_bar(ui_, take_dialog_request());
  ImRect box({0, ImGui::GetFontSize() + 2 * px(6)}, ImGui::GetIO().DisplaySize);
  const ImRect status = cut_bottom(box, px(26));
  if (bench.prompts.greeting) {
    views_box_ = box;
    welcome_.draw(ui_, box);
  } else {
    draw_editor(box);
  }
  ui_.settle();
  bench.job.poll_if_new();
  draw_status_line(ui_, status);
  take_prompts();
  modals_.draw(ui_, views_box_);

  ui_.key.reset();
  // Elsewhere the arrows belong to the model.
  let_arrows_move_focus(open_popups() > (modals_.empty() ? 0 : 1));
  // Work that ends in this update is not in the frame yet.
  ui_.wants_frame |= bench.at_work();
  bench.update(0);
  ui_.wants_frame |=
      ((bench.views.spin.running() || bench.playback.playing()) && !bench.prompts.greeting) ||
      bench.at_work() || progress_dialog_ != nullptr;
}

void Interface::draw_editor(ImRect box) {
  Workbench& bench = ui_.bench;
  Settings& settings = bench.settings;
  draw_toolbar(ui_, cut_top(box, toolbar_height(box.GetWidth())));
  draw_tool_strip(ui_, cut_left(box, px(72)));
  const ImRect side =
      cut_right(box, std::floor(std::min(px(settings.panel_width), box.GetWidth() * 0.6F)));
  side_panel_.draw(ui_, side);
  draw_splitter(ui_, "side splitter", cut_right(box, px(4)), side.Max.x, settings.panel_width);
  if (!std::exchange(console_shown_, settings.options.console) && console_shown_) console_->focus();
  if (settings.options.console) {
    const ImRect foot =
        cut_bottom(box, std::floor(std::min(px(settings.console_height), box.GetHeight() * 0.6F)));
    draw_splitter(ui_, "console splitter", cut_bottom(box, px(4)), foot.Max.y,
                  settings.console_height);
    const Region region("console", foot, {ui_.colors().panel, {px(4), px(4)}});
    console_->draw(ui_);
  }
  if (bench.timeline_shown) {
    const ImRect foot =
        cut_bottom(box, std::floor(std::min(px(settings.timeline_height), box.GetHeight() * 0.6F)));
    draw_splitter(ui_, "timeline splitter", cut_bottom(box, px(4)), foot.Max.y,
                  settings.timeline_height);
    const Region region("timeline", foot, {ui_.colors().panel, {px(6), px(2)}});
    timeline_->draw(ui_);
  }
  views_box_ = box;
  view_area_.draw(ui_, box, target_.of(bench));
  chart_.draw(ui_, box);
}

std::string_view Interface::take_dialog_request() {
  Workbench& bench = ui_.bench;
  const std::optional<Dialog> request = std::exchange(bench.prompts.dialog_request, std::nullopt);
  if (!request) return {};
  switch (*request) {
    case Dialog::file_menu:
      return "File";
    case Dialog::mode_menu:
      return "Mode";
    case Dialog::view_menu:
      return "View";
    case Dialog::options_menu:
      return "Options";
    case Dialog::command_palette:
      modals_.push(make_command_palette());
      break;
    case Dialog::key_reference:
      modals_.push(make_key_reference());
      break;
    case Dialog::settings:
      modals_.push(make_settings_dialog());
      break;
    case Dialog::about:
      modals_.push(make_about_dialog());
      break;
    case Dialog::recovery:
      if (!offer_recovery()) bench.prompts.tell({"there is no unsaved work to recover"});
      break;
    case Dialog::color_chart:
      chart_.open(bench);
      break;
    case Dialog::last_command:
      side_panel_.focus_last_command();
      break;
    case Dialog::picture_export:
      modals_.push(make_picture_dialog(bench, target_.of(bench), picture_choices_));
      break;
    case Dialog::source_export:
      modals_.push(make_source_dialog(bench.work().scene));
      break;
    case Dialog::decimate:
      modals_.push(make_decimate_dialog(bench.work()));
      break;
    case Dialog::rename:
      bench.settings.panel_tab = "Model";
      bench.settings.closed_sections.erase("Objects");
      ui_.wants_renaming = true;
      break;
    case Dialog::check_panel:
      bench.settings.panel_tab = "Check";
      break;
    case Dialog::target_panel:
      bench.settings.panel_tab = "Target";
      break;
    case Dialog::kit_panel:
      bench.settings.panel_tab = "Kit";
      break;
    case Dialog::scene_panel:
      bench.settings.panel_tab = "Scene";
      break;
  }
  return {};
}

void Interface::take_prompts() {
  Workbench& bench = ui_.bench;
  if (bench.job.blocked()) progress_took_focus_ = false;
  if (bench.job.working()) {
    if (progress_dialog_ == nullptr) progress_took_focus_ = ImGui::IsAnyItemActive();
    if (progress_dialog_ == nullptr || modals_.top() != progress_dialog_)
      modals_.push(make_progress_dialog());
    progress_dialog_ = modals_.top();
    return;
  }
  // The progress dialog closes in this frame, and what the job asks comes in the next.
  if (std::exchange(progress_dialog_, nullptr) != nullptr) {
    ui_.wants_frame = true;
    return;
  }
  if (bench.prompts.form)
    modals_.push(make_form_dialog(*std::exchange(bench.prompts.form, std::nullopt)));
  if (bench.prompts.file_request)
    modals_.push(make_file_dialog(*std::exchange(bench.prompts.file_request, std::nullopt)));
  for (; !bench.prompts.questions.empty(); bench.prompts.questions.pop_back())
    modals_.push(make_question_dialog(std::move(bench.prompts.questions.back())));
}

}  // namespace ved::gui
