#include "gui/panels/side_panel.hpp"

#include <algorithm>

#include "gui/widgets/parameter_form.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

bool is_worth_adjusting(const Invocation* last, SelectMode mode) {
  if (last == nullptr) return false;
  const Command& command = *last->command;
  // Only whole objects have children to leave behind.
  if (command.traits.scope == Scope::children && command.parameters.size() == 1 &&
      mode != SelectMode::objects)
    return false;
  return !command.menu.empty() && has_fields(command) && !command.traits.has_own_control;
}

}  // namespace

SidePanel::SidePanel(CurrentTarget& target) {
  tabs_.push_back({"Model", make_model_panel()});
  tabs_.push_back({"Lists", make_lists_panel()});
  tabs_.push_back({"Scene", make_scene_panel()});
  tabs_.push_back({"Kit", make_kit_panel()});
  tabs_.push_back({"Check", make_check_panel(target)});
  tabs_.push_back({"Target", make_target_panel(target)});
  tabs_.push_back({"History", make_history_panel()});
}

void SidePanel::draw(Ui& ui, const ImRect& box) {
  const float tabs_end = box.Min.y + px(34);
  Panel& panel = draw_tabs(ui, {box.Min, {box.Max.x, tabs_end}});
  const bool adjusting =
      is_worth_adjusting(ui.bench.editor().adjustable(), ui.bench.work().selection.mode);
  const float panel_end =
      box.Max.y - (adjusting ? std::min(last_command_height_, box.GetHeight() * 0.66F) : 0);
  {
    const Region region(("panel " + ui.bench.settings.panel_tab).c_str(),
                        {{box.Min.x, tabs_end}, {box.Max.x, panel_end}},
                        {ui.colors().panel, {px(10), px(6)}, true, true});
    // Blank space at the end keeps it from scrolling back when the last command's form goes.
    const float scrolled = ImGui::GetScrollY();
    panel.draw(ui);
    if (scrolled > 0)
      ImGui::Dummy(
          {0,
           std::max(scrolled + ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - px(6), 0.0F)});
  }
  if (adjusting) draw_last_command(ui, {{box.Min.x, panel_end}, box.Max});
  wants_focus_ = false;
}

Panel& SidePanel::draw_tabs(Ui& ui, const ImRect& box) {
  const Region region("tabs", box, {ui.colors().panel, {px(6), px(5)}});
  std::string& chosen = ui.bench.settings.panel_tab;
  const auto is_chosen = [&](const Tab& tab) { return tab.name == chosen; };
  if (std::none_of(tabs_.begin(), tabs_.end(), is_chosen)) chosen = tabs_.front().name;

  float spare = ImGui::GetContentRegionAvail().x;
  for (const Tab& tab : tabs_) spare -= ImGui::CalcTextSize(tab.name.c_str()).x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({box.Min.x, box.Max.y - 1}, box.Max, ui.colors().border);
  for (const Tab& tab : tabs_) {
    ImGui::PushStyleColor(ImGuiCol_Text, is_chosen(tab) ? ui.colors().text : ui.colors().faint);
    if (button(ui, tab.name, ButtonLook::flat,
               ImGui::CalcTextSize(tab.name.c_str()).x + std::floor(spare / tabs_.size())))
      chosen = tab.name;
    ImGui::PopStyleColor();
    if (is_chosen(tab))
      list.AddRectFilled({ImGui::GetItemRectMin().x, box.Max.y - px(2)},
                         {ImGui::GetItemRectMax().x, box.Max.y}, ui.colors().accent_text);
    ImGui::SameLine(0, 0);
  }
  return *std::find_if(tabs_.begin(), tabs_.end(), is_chosen)->panel;
}

void SidePanel::draw_last_command(Ui& ui, const ImRect& box) {
  const Region region("last command", box, {ui.colors().panel, {px(10), px(10)}, true});
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, {box.Max.x, box.Min.y + px(2)},
                                            ui.colors().accent);
  Editor& editor = ui.bench.editor();
  if (editor.adjustable() == nullptr) return;
  const Invocation* draft = ui.draft(*editor.adjustable()->command);
  Invocation last = draft != nullptr ? *draft : *editor.adjustable();
  text(last.command->label, ui.theme.bold);
  ImGui::SameLine();
  const std::string key = ui.bench.settings.keymap.main_key(any_command("show.last"));
  const bool is_refused = draft != nullptr && ui.bench.prompts.message.is_error;
  const std::string remark = is_refused    ? "not applied"
                             : key.empty() ? "last command"
                                           : key + " to adjust";
  align_right(ImGui::CalcTextSize(remark.c_str()).x);
  text(remark, is_refused ? ui.colors().error : ui.colors().faint);
  if (wants_focus_) focus_next_field();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(3)});
  const Fields fields = parameter_fields(ui, last);
  ImGui::PopStyleVar();
  if (fields.changed) ui.propose(last, Basis::before_last);
  if (fields.to_browse != nullptr) {
    choose_argument(ui.bench, *fields.to_browse,
                    [&bench = ui.bench, last, name = fields.to_browse->name](const Path& path) {
                      bench.adjust(Invocation(last).with(name, path.string()));
                    });
  }
  const float needed = ImGui::GetCursorPosY() + px(6);
  ui.wants_frame |= std::exchange(last_command_height_, needed) != needed;
}

}  // namespace ved::gui
