#include "gui/panels/key_sheet.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/model/skin.hpp"

namespace ved::gui {
namespace {

void draw_clip_choice(Ui& ui, const Workspace& work) {
  const std::vector<Clip>& clips = work.scene.clips;
  ImGui::SetNextItemWidth(px(150));
  if (!begin_choices("##clip", work.moment.at_rest()
                                   ? "Rest shape"
                                   : fitted_path(clips[work.moment.clip].name, px(116))))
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

void draw_frame_rate(Ui& ui) {
  ImGui::SameLine(0, px(12));
  ImGui::SetNextItemWidth(px(60));
  ImGui::DragInt("##rate", &ui.bench.settings.frame_rate, 0.15F, 1, max_frame_rate, "%d fps",
                 ImGuiSliderFlags_AlwaysClamp);
  tooltip("Frames a second. The timeline counts them, and keys snap to them");
}

/// The way from a still figure to a moving one.
void draw_first_steps(Ui& ui, const Scene& scene) {
  if (scene.objects.empty()) return;
  Workbench& bench = ui.bench;
  if (joints_in(scene).empty()) {
    row(ui, "Skeleton");
    for (const auto& [label, kind] :
         {std::pair("On two legs", "biped"), {"On four legs", "quadruped"}}) {
      if (button(ui, label)) bench.run(Invocation("rig.add").with("kind", std::string(kind)));
      tooltip("Fits a skeleton into the model, which must stand upright and face the front");
      ImGui::SameLine();
    }
    return ImGui::NewLine();
  }
  row(ui, "Add a clip");
  const Command& borrow = find_command("clip.borrow");
  for (const std::string_view name : find_parameter(borrow, "name").choices) {
    if (button(ui, sentence(name)))
      bench.run(Invocation(borrow).with("name", std::string(name)),
                [&bench] { bench.playback.play(); });
    ImGui::SameLine();
  }
  command_button(ui, "file.borrow-clip", "From a file…");
}

std::string_view advice_at_rest(const Scene& scene) {
  if (!scene.clips.empty())
    return "Edits now change the rest shape, and so every pose. Choose a clip to pose the model.";
  if (!joints_in(scene).empty())
    return "If a joint is in the wrong place, drag it. Then add a clip, or start an empty one with "
           "New clip.";
  return "A clip holds poses. A figure needs a skeleton for them. For a machine, give each part a "
         "pivot with Alt+P, and drag it onto its parent in the list of objects.";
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
    draw_frame_rate(ui);
    ImGui::SameLine(0, px(12));
    const bool has_camera = ui.bench.obstacle(any_command("view.camera")).empty();
    command_button(ui, has_camera ? "view.camera" : "view.add-camera",
                   has_camera ? "Camera" : "Add camera");
    if (!ui.bench.shown().moment.at_rest()) return sheet_.draw(ui);
    draw_first_steps(ui, work.scene);
    wrapped(advice_at_rest(work.scene), ui.colors().faint);
  }

 private:
  KeySheet sheet_;
};

}  // namespace

std::unique_ptr<Panel> make_timeline() { return std::make_unique<Timeline>(); }

}  // namespace ved::gui
