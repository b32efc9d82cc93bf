#include "gui/panels/key_sheet.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

void draw_clip_choice(Ui& ui, const Workspace& work) {
  const std::vector<Clip>& clips = work.scene.clips;
  ImGui::SetNextItemWidth(px(130));
  if (!begin_choices("##clip", work.moment.at_rest() ? "Rest shape" : clips[work.moment.clip].name))
    return;
  for (std::size_t row = 0; row <= clips.size(); ++row) {
    const ClipId clip = row == 0 ? ClipId() : ClipId(row - 1);
    if (!list_row(static_cast<int>(row), row == 0 ? "Rest shape" : clips[clip].name,
                  clip == work.moment.clip))
      continue;
    const bool was_playing = ui.bench.playback.playing();
    ui.bench.run(row == 0 ? Invocation("clip.use")
                          : Invocation("clip.use").with("name", clips[clip].name));
    if (was_playing && row > 0) ui.bench.playback.play();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndCombo();
}

void draw_clip_fields(Ui& ui, Clip clip) {
  ImGui::SameLine(0, px(12));
  ImGui::SetNextItemWidth(px(90));
  if (ImGui::InputText("##name", &clip.name, ImGuiInputTextFlags_AutoSelectAll))
    ui.propose(Invocation("clip.set").with("name", clip.name));
  tooltip("The clip's name");
  ImGui::SameLine(0, px(2));
  ImGui::SetNextItemWidth(px(66));
  if (number_field("##seconds", clip.seconds, 0.05, 0.05, max_clip_seconds))
    ui.propose(Invocation("clip.set").with("seconds", clip.seconds));
  tooltip("Its length in seconds. The keys stretch with it");
  ImGui::SameLine(0, px(2));
  if (icon_button(ui, icon::loop, "Whether it loops, or plays once",
                  clip.loops ? ButtonLook::lit : ButtonLook::normal))
    ui.bench.run(Invocation("clip.set").with("loop", !clip.loops));
  ImGui::SameLine(0, px(2));
  command_button(ui, "clip.erase", icon::erase, ButtonLook::normal, {px(28), 0});
  ImGui::SameLine(0, px(12));
  command_button(ui, "key.set", "Set key");
  ImGui::SameLine(0, px(2));
  command_button(ui, "option.onion-skins", icon::onion, ButtonLook::normal, {px(28), 0});
}

class Timeline : public Panel {
 public:
  void draw(Ui& ui) override {
    const Workspace work = ui.bench.shown();
    draw_clip_choice(ui, work);
    ImGui::SameLine(0, px(2));
    command_button(ui, "clip.add", std::string(icon::add) + "New clip");
    ImGui::SameLine(0, px(2));
    command_button(ui, "play", ui.bench.playback.playing() ? icon::pause : icon::play,
                   ButtonLook::normal, {px(36), 0});
    if (!work.moment.at_rest()) draw_clip_fields(ui, work.scene.clips[work.moment.clip]);
    if (!ui.bench.shown().moment.at_rest()) return sheet_.draw(ui);
    wrapped(work.scene.clips.empty()
                ? "A clip holds poses. Before you make one, you can give each part a pivot with "
                  "Alt+P, and drag it onto its parent in the list of objects."
                : "Edits now change the rest shape, and so every pose. Choose a clip to pose the "
                  "model.",
            ui.colors().faint);
  }

 private:
  KeySheet sheet_;
};

}  // namespace

std::unique_ptr<Panel> make_timeline() { return std::make_unique<Timeline>(); }

}  // namespace ved::gui
