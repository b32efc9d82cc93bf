#include "gui/widgets/font_field.hpp"

#include <algorithm>

#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

constexpr std::string_view built_in_font = "Inter Bold (built in)";

std::string font_label(const FontList& list, const std::string& file) {
  if (file.empty()) return std::string(built_in_font);
  const auto found = std::ranges::find(list.fonts, Path(file), &InstalledFont::path);
  return found == list.fonts.end() ? Path(file).filename().string() : found->name;
}

/// Returns the file of the font that was chosen, which is empty for the built-in one.
std::optional<std::string> draw_fonts(const Ui& ui, const FontList& list, const std::string& file) {
  std::vector<InstalledFont> rows{{std::string(built_in_font), {}}};
  rows.insert(rows.end(), list.fonts.begin(), list.fonts.end());
  std::erase_if(rows, [wanted = lower_case(list.search)](const InstalledFont& font) {
    return lower_case(font.name).find(wanted) == std::string::npos;
  });
  std::optional<std::string> chosen;
  ImGui::BeginChild("fonts", {0, px(240)});
  visible_rows(rows.size(), ImGui::GetTextLineHeightWithSpacing(), [&](std::size_t i) {
    if (list_row(static_cast<int>(i), rows[i].name, rows[i].path == file))
      chosen = rows[i].path.string();
  });
  if (rows.empty()) text("No font has that name.", ui.colors().faint);
  ImGui::EndChild();
  if (list.is_confirmed && !rows.empty()) chosen = rows[0].path.string();
  return chosen;
}

}  // namespace

void font_field(Ui& ui, const Parameter& parameter, Arguments& args, Fields& fields) {
  FontList& list = ui.font_list;
  const std::string file = args.has(parameter.name) ? args.text(parameter.name) : "";
  ImGui::SetNextWindowSize({px(300), 0});
  if (!begin_choices("##value", font_label(list, file))) return;
  if (ImGui::IsWindowAppearing()) {
    list = {installed_fonts()};
    focus_next_field();
  }
  ImGui::SetNextItemWidth(share(1));
  list.is_confirmed = ImGui::InputTextWithHint("##search", "Type to search", &list.search,
                                               ImGuiInputTextFlags_EnterReturnsTrue);
  if (const auto chosen = draw_fonts(ui, list, file)) {
    args.values[parameter.name] = *chosen;
    fields.changed = true;
    ImGui::CloseCurrentPopup();
  }
  if (button(ui, "Choose a font file…", ButtonLook::normal, share(1))) {
    fields.to_browse = &parameter;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndCombo();
}

}  // namespace ved::gui
