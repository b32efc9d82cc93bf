#include "gui/menus.hpp"

#include <algorithm>

#include "gui/widgets/widgets.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

constexpr std::array<const char*, 14> menu_titles{"File",   "Edit",    "Select",  "Add",  "Modify",
                                                  "Object", "Color",   "Animate", "View", "Mode",
                                                  "Target", "Scripts", "Options", "Help"};

void draw_row(Ui& ui, const Command& command, bool with_letter = false) {
  const Keymap& keymap = ui.bench.settings.keymap;
  const std::vector<std::string>& keys = keymap.keys_of(command);
  const auto in_menu = std::find_if(keys.begin(), keys.end(), is_menu_chord);
  const std::string letter =
      in_menu == keys.end() || !with_letter ? "" : in_menu->substr(in_menu->find(' ') + 1);
  const std::string label = command.label + "##" + command.id;
  const bool on = command.checked && command.checked(ui.bench);

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  // The blank keeps a column free for the row's letter.
  const bool clicked =
      ImGui::MenuItemEx(label.c_str(), letter.empty() ? nullptr : "    ",
                        keymap.main_key(command).c_str(), on, ui.bench.obstacle(command).empty());
  ImGui::GetWindowDrawList()->AddText(corner, ui.colors().accent_text, letter.c_str());
  // Beside the menu, the help never hides the next row.
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
    const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + px(4);
    const bool fits = right + px(350) < ImGui::GetIO().DisplaySize.x;
    const bool low = corner.y > ImGui::GetIO().DisplaySize.y - px(160);
    ImGui::SetNextWindowPos(
        {fits ? right : ImGui::GetWindowPos().x - px(4), corner.y + (low ? px(24) : -px(10))},
        ImGuiCond_Always, {fits ? 0.0F : 1.0F, low ? 1.0F : 0.0F});
    command_tooltip(ui, command);
  }
  if (clicked) ui.bench.start(command);
}

void draw_submenu(Ui& ui, const std::string& label, std::string_view menu) {
  if (!ImGui::BeginMenu(label.c_str())) return;
  draw_menu_rows(ui, menu);
  ImGui::EndMenu();
}

void draw_recent_files(Ui& ui) {
  const std::vector<Path> files = ui.bench.settings.recent_files;
  if (!ImGui::BeginMenu("Open recent", !files.empty())) return;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!list_row(static_cast<int>(i), fitted_path(files[i].string(), px(400)), false,
                  {px(406), 0}))
      continue;
    ImGui::CloseCurrentPopup();
    open_file(ui.bench, files[i]);
  }
  ImGui::EndMenu();
}

/// A row's letter runs it. Any other shortcut works too, and closes the menu.
void take_letter(Ui& ui, std::string_view menu) {
  if (!ui.key) return;
  const Keymap& keymap = ui.bench.settings.keymap;
  const Command* command =
      ui.key->ctrl ? nullptr : keymap.command_for(menu_chord(menu, ui.key->name));
  if (command == nullptr) command = keymap.command_for(ui.key->chord());
  if (command == nullptr) return;
  ImGui::CloseCurrentPopup();
  ui.key.reset();
  ui.bench.start(*command);
}

}  // namespace

void draw_menu_rows(Ui& ui, std::string_view menu) {
  std::vector<std::string_view> submenus;
  bool first = true;
  for (const Command& command : ui.bench.scripts.commands()) {
    const bool direct = command.menu == menu;
    const bool opens_submenu =
        command.menu.starts_with(std::string(menu) + '/') &&
        std::find(submenus.begin(), submenus.end(), command.menu) == submenus.end();
    if (opens_submenu) submenus.emplace_back(command.menu);
    if (!direct) continue;
    if (command.starts_group && !first) ImGui::Separator();
    first = false;
    draw_row(ui, command, true);
    if (command.traits.lists_recent) draw_recent_files(ui);
  }
  if (!submenus.empty()) ImGui::Separator();
  for (const std::string_view submenu : submenus)
    draw_submenu(ui, std::string(submenu.substr(menu.size() + 1)), submenu);
}

void draw_menu_bar(Ui& ui, std::string_view to_open) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(6)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  const bool shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar(2);
  if (!shown) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  for (const char* title : menu_titles) {
    if (title == to_open) ImGui::OpenPopup(title);
    if (!ImGui::BeginMenu(title)) continue;
    draw_menu_rows(ui, title);
    take_letter(ui, title);
    ImGui::EndMenu();
  }
  ImGui::PopStyleVar();
  const std::string name =
      ui.bench.document.name + (ui.bench.document.modified() ? "  •  unsaved" : "");
  const std::string fitted = fitted_path(name, ImGui::GetContentRegionAvail().x - px(16));
  align_right(ImGui::CalcTextSize(fitted.c_str()).x + px(4));
  text(fitted, ui.colors().faint);
  ImGui::EndMainMenuBar();
}

void draw_command_rows(Ui& ui, const std::vector<std::string_view>& ids) {
  for (const std::string_view id : ids)
    id.empty() ? ImGui::Separator() : draw_row(ui, any_command(id));
}

void draw_context_rows(Ui& ui) {
  using Ids = std::vector<std::string_view>;
  const Selection& selection = ui.bench.work().selection;
  const std::array<Ids, 4> by_mode{
      Ids{"connect", "bevel", "weld", "cursor.to-selection"},
      Ids{"extrude", "bevel", "loop-cut", "bridge", "dissolve", "select.loop", "select.ring"},
      Ids{"extrude", "inset", "bevel", "bridge", "subdivide", "flip", "show.chart",
          "select.coplanar"},
      Ids{"mirror", "mirror.twin", "subdivide", "duplicate", "instance", "drop", "show.chart",
          "group", "scatter", "join", "separate", "", "union", "subtract", "intersect", "decal"}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  draw_submenu(ui, "Add", "Add");
  if (selection.empty()) {
    draw_command_rows(ui, {"paste", "select.all", "view.frame"});
  } else {
    draw_command_rows(ui, by_mode[static_cast<std::size_t>(selection.mode)]);
    draw_command_rows(ui, {"", "grab.move", "grab.rotate", "grab.scale", "hide", "erase"});
  }
  ImGui::PopStyleVar();
  take_letter(ui, "");
}

}  // namespace ved::gui
