#include "gui/panels/panels.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

void draw_mood_buttons(Ui& ui, const StudioLook& look) {
  const float width = share(mood_names.size());
  for (std::size_t i = 0; i < mood_names.size(); ++i) {
    StudioLook own = in_mood(look, static_cast<Mood>(i));
    own.elevation = look.elevation;
    if (i > 0) ImGui::SameLine();
    if (!button(ui, sentence(mood_names[i]), own == look ? ButtonLook::lit : ButtonLook::normal,
                width))
      continue;
    ui.bench.settings.options.studio = true;
    ui.bench.run(Invocation("look").with("mood", std::string(mood_names[i])));
  }
}

}  // namespace

void draw_look_section(Ui& ui) {
  StudioLook look = ui.bench.shown().scene.look;
  command_row(ui, {{"mode.studio", "Show in the view"}, {"tool.sun", "Drag the sun"}});
  draw_mood_buttons(ui, look);

  const auto two_colors = [&](const std::string& first, Rgb one, const std::string& second,
                              Rgb other) {
    const float width = share(2);
    ImGui::SetNextItemWidth(width);
    if (color_field(("##" + first).c_str(), one)) ui.propose(Invocation("look").with(first, one));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    if (color_field(("##" + second).c_str(), other))
      ui.propose(Invocation("look").with(second, other));
  };
  row(ui, "Sun, sky", "The colors of their light");
  two_colors("sun", look.sun, "sky", look.sky);
  row(ui, "Background", "Its top and its bottom");
  two_colors("top", look.top, "bottom", look.bottom);
  row(ui, "Softness", "A larger sun blurs shadows more");
  if (slider("##softness", look.softness, 0, max_sun_softness, "%.0f°"))
    ui.propose(Invocation("look").with("softness", look.softness));
  row(ui, "Haze", "How far the back of the scene fades into the background");
  if (slider("##haze", look.haze, 0, 1, "%.2f"))
    ui.propose(Invocation("look").with("haze", look.haze));
  row(ui, "");
  if (ImGui::Checkbox("Shadow on the floor", &look.floor))
    ui.bench.run(Invocation("look").with("floor", look.floor));
}

}  // namespace ved::gui
