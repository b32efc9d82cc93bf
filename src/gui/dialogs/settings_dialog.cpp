#include <algorithm>

#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

void draw_looks(Ui& ui) {
  constexpr std::array<double, 7> scales{0, 0.75, 1, 1.25, 1.5, 2, 3};
  constexpr std::array<std::string_view, 7> names{"As the display", "75%",  "100%", "125%",
                                                  "150%",           "200%", "300%"};
  Settings& settings = ui.bench.settings;
  std::size_t chosen = std::find(scales.begin(), scales.end(), settings.ui_scale) - scales.begin();
  row(ui, "Interface size");
  ImGui::SetNextItemWidth(px(160));
  if (choice_field("##scale", chosen, names)) settings.ui_scale = scales[chosen];
  ImGui::SameLine(0, px(24));
  command_checkbox(ui, "option.light-theme");
}

class SettingsDialog : public Modal {
 public:
  Look look() const override { return {"Settings and keys", 660}; }

  bool draw(Ui& ui) override {
    Keymap& keymap = ui.bench.settings.keymap;
    if (listening_ != nullptr && ui.key) take_key(keymap, *std::exchange(ui.key, std::nullopt));
    draw_looks(ui);
    row(ui, "Keys");
    if (ImGui::InputTextWithHint("##search", "Find a command", &search_) || appearing)
      matches_ = matching_commands(search_, ui.bench.scripts.commands());
    begin_padded_child("bindings", {0, fitting_height(360, 290)});
    visible_rows(matches_.size(), ImGui::GetFrameHeightWithSpacing(),
                 [&](std::size_t i) { draw_binding(ui, *matches_[i]); });
    ImGui::EndChild();
    draw_state(ui);

    const auto chosen = answer_buttons(ui, {"Close", "Restore default keys"});
    if (chosen != 1 || ui.pressed("Escape")) return !chosen;
    keymap.changes.clear();
    return true;
  }

 private:
  struct Conflict {
    const Command* wanting;
    const Command* owner;
    std::string chord;
  };

  void take_key(Keymap& keymap, const KeyPress& key) {
    const Command* command = std::exchange(listening_, nullptr);
    if (key.name == "Escape") return;
    const Command* owner = keymap.command_for(key.chord());
    if (owner == nullptr) keymap.bind(*command, key.chord());
    if (owner != nullptr && owner != command) conflict_ = {command, owner, key.chord()};
  }

  void draw_binding(Ui& ui, const Command& command) {
    Keymap& keymap = ui.bench.settings.keymap;
    ImGui::AlignTextToFramePadding();
    text(command.label);
    command_tooltip(ui, command);
    ImGui::SameLine(px(270));
    for (const std::string& chord : std::vector(keymap.keys_of(command))) {
      if (is_menu_chord(chord)) continue;
      if (button(ui, fmt::format("{} {}", chord, icon::close))) keymap.unbind(command, chord);
      tooltip("Take this key away");
      ImGui::SameLine();
    }
    if (icon_button(ui, icon::add, "Add a key",
                    listening_ == &command ? ButtonLook::lit : ButtonLook::flat)) {
      listening_ = &command;
      conflict_.reset();
    }
  }

  void draw_state(Ui& ui) {
    ImGui::AlignTextToFramePadding();
    if (listening_ != nullptr)
      return text(fmt::format("Press the key for “{}”, or Esc.", listening_->label),
                  ui.colors().accent_text);
    if (!conflict_) return text("Click + and press a key to bind it.", ui.colors().faint);
    text(fmt::format("{} is taken by “{}”.", conflict_->chord, conflict_->owner->label),
         ui.colors().warning);
    ImGui::SameLine();
    const bool moves = button(ui, "Use it anyway");
    if (moves) ui.bench.settings.keymap.bind(*conflict_->wanting, conflict_->chord);
    ImGui::SameLine();
    if (button(ui, "Leave it") || moves) conflict_.reset();
  }

  std::string search_;
  std::vector<const Command*> matches_;
  const Command* listening_ = nullptr;
  std::optional<Conflict> conflict_;
};

}  // namespace

std::unique_ptr<Modal> make_settings_dialog() { return std::make_unique<SettingsDialog>(); }

}  // namespace ved::gui
