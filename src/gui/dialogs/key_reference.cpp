#include <algorithm>

#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

/// A line of the reference. Without keys, it is a heading.
struct KeyLine {
  std::string keys;
  std::string action;
};

std::vector<KeyLine> reference_lines(const Keymap& keymap) {
  std::vector<KeyLine> lines{{"", "Mouse"},
                             {"Left button", "The tool in hand"},
                             {"Right-drag, Alt+drag", "Orbit"},
                             {"Middle-drag", "Orbit"},
                             {"With Shift", "Pan"},
                             {"With Ctrl", "Roll"},
                             {"Wheel", "Zoom toward the pointer"},
                             {"Right-click", "Tools for the selection"},
                             {"Shift+click", "Add to the selection"},
                             {"Ctrl+click", "Take from the selection"},
                             {"Double-click", "Edge loop, or all connected"}};
  const auto group_of = [](const Command& command) {
    return command.menu.empty() ? "Other" : command.menu.substr(command.menu.find('/') + 1);
  };
  std::vector<std::string> groups;
  for (const Command& command : *keymap.commands) {
    if (std::find(groups.begin(), groups.end(), group_of(command)) == groups.end())
      groups.push_back(group_of(command));
  }
  for (const std::string& group : groups) {
    lines.push_back({"", group});
    for (const Command& command : *keymap.commands) {
      std::string keys;
      for (const std::string& key : keymap.keys_of(command)) {
        if (!is_menu_chord(key)) keys += (keys.empty() ? "" : ", ") + key;
      }
      if (!keys.empty() && group_of(command) == group) lines.push_back({keys, command.label});
    }
    if (lines.back().keys.empty()) lines.pop_back();
  }
  return lines;
}

class KeyReference : public Modal {
 public:
  Look look() const override { return {"Keys and mouse", 1160}; }

  bool draw(Ui& ui) override {
    const std::vector<KeyLine> lines = reference_lines(ui.bench.settings.keymap);
    begin_padded_child("keys", {0, fitting_height(900, 180)});
    const auto columns = static_cast<std::size_t>(std::max(share(1) / px(350), 1.0F));
    const float width = share(1) / columns;
    const ImVec2 corner = ImGui::GetCursorPos();
    // Each group goes whole into the column that is shortest so far.
    std::vector<float> heights(columns, 0);
    std::size_t column = 0;
    for (const KeyLine& line : lines) {
      if (line.keys.empty()) {
        column = std::min_element(heights.begin(), heights.end()) - heights.begin();
        heights[column] += heights[column] > 0 ? px(12) : 0;
      }
      ImGui::SetCursorPos({corner.x + width * column, corner.y + heights[column]});
      heights[column] += px(20);
      if (line.keys.empty()) {
        text(line.action, ui.theme.bold);
        continue;
      }
      text(line.keys, ui.colors().accent_text);
      ImGui::SameLine(corner.x + width * column + px(156));
      text(line.action);
    }
    ImGui::EndChild();
    text("F, M, V and O open a menu; then press the letter beside a row.", ui.colors().faint);
    const auto chosen = answer_buttons(ui, {"Close", "Change keys…"});
    if (chosen == 1 && !ui.pressed("Escape")) ui.bench.prompts.dialog_request = Dialog::settings;
    return !chosen && !ui.pressed("F1");
  }
};

}  // namespace

std::unique_ptr<Modal> make_key_reference() { return std::make_unique<KeyReference>(); }

}  // namespace ved::gui
