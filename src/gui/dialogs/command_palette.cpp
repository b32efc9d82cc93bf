#include <algorithm>

#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

/// Lower is better. Nothing if a word is missing.
std::optional<int> match_rank(const Command& command, const std::string& search) {
  const std::string label = lower_case(command.label);
  const std::string names = lower_case(command.menu) + ' ' + label + ' ' + command.id;
  const std::string help = lower_case(command.help);
  if (label == search || command.id == search) return 0;
  const std::vector<std::string_view> others = other_names(command);
  if (std::ranges::count(others, search) > 0) return 1;
  if (label.starts_with(search)) return 2;
  if (std::ranges::any_of(others, [&](std::string_view name) { return name.starts_with(search); }))
    return 4;
  int rank = 3;
  for (const std::string_view word : split(search, ' ')) {
    if (names.find(word) != std::string::npos) continue;
    if (help.find(word) == std::string::npos) return std::nullopt;
    rank = 5;
  }
  return rank;
}

class CommandPalette : public Modal {
 public:
  Look look() const override { return {.width = 560}; }

  bool draw(Ui& ui) override {
    ImGui::SetNextItemWidth(share(1));
    if (appearing) focus_next_field();
    const bool retyped = ImGui::InputTextWithHint("##search", "Find a command", &search_);
    if (retyped || appearing) {
      matches_ = matching_commands(search_, ui.bench.scripts.commands());
      chosen_ = 0;
    }
    const bool stepped = !matches_.empty() && (ui.pressed("Down") || ui.pressed("Up"));
    if (stepped)
      chosen_ = (chosen_ + (ui.pressed("Down") ? 1 : matches_.size() - 1)) % matches_.size();

    bool clicked = false;
    begin_padded_child("matches", {0, fitting_height(300, 200)});
    if (stepped || retyped) scroll_to_row(chosen_, ImGui::GetTextLineHeightWithSpacing());
    visible_rows(matches_.size(), ImGui::GetTextLineHeightWithSpacing(), [&](std::size_t i) {
      if (!draw_match(ui, *matches_[i], i == chosen_)) return;
      chosen_ = i;
      clicked = true;
    });
    ImGui::EndChild();
    const ImRect foot = reserve({share(1), 3 * ImGui::GetTextLineHeight()});
    const std::string help = matches_.empty() ? "No command matches." : matches_[chosen_]->help;
    const ImVec4 clip(foot.Min.x, foot.Min.y, foot.Max.x, foot.Max.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, foot.Min, ui.colors().faint, help.c_str(),
                                        nullptr, foot.GetWidth(), &clip);

    if (!matches_.empty() && (clicked || ui.pressed("Enter"))) {
      ui.bench.start(*matches_[chosen_]);
      return false;
    }
    const bool clicked_outside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                                 !ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos());
    return !ui.pressed("Escape") && !clicked_outside;
  }

 private:
  static bool draw_match(const Ui& ui, const Command& command, bool chosen) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = at.x + ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleColor(
        ImGuiCol_Text, ui.bench.obstacle(command).empty() ? ui.colors().text : ui.colors().faint);
    const bool clicked = list_row(0, command.label, chosen);
    ImGui::PopStyleColor();
    const std::string key = ui.bench.settings.keymap.main_key(command);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({at.x + px(280), at.y}, ui.colors().faint, command.menu.c_str());
    list.AddText({right - ImGui::CalcTextSize(key.c_str()).x, at.y}, ui.colors().accent_text,
                 key.c_str());
    return clicked;
  }

  std::string search_;
  std::vector<const Command*> matches_;
  std::size_t chosen_ = 0;
};

}  // namespace

std::vector<const Command*> matching_commands(std::string_view search, const CommandList& among) {
  std::vector<std::pair<int, const Command*>> ranked;
  for (const Command& command : among) {
    // The others take element numbers or files, which clicks and dialogs supply.
    if (command.menu.empty() && command.keys.empty()) continue;
    if (const auto rank = match_rank(command, lower_case(trim(search))))
      ranked.emplace_back(*rank, &command);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<const Command*> commands(ranked.size());
  std::transform(ranked.begin(), ranked.end(), commands.begin(),
                 [](const auto& entry) { return entry.second; });
  return commands;
}

std::unique_ptr<Modal> make_command_palette() { return std::make_unique<CommandPalette>(); }

}  // namespace ved::gui
