#include <algorithm>

#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/io/palette_file.hpp"
#include "ved/model/staging.hpp"

namespace ved::gui {
namespace {

constexpr std::size_t swatch_columns = 8;

bool swatch(const Ui& ui, std::size_t index, bool marked, bool numbered, const ImVec2& size) {
  const Rgb color = ui.bench.shown().scene.palette.ramps[index].color;
  ImGui::PushID(static_cast<int>(index));
  const bool clicked = ImGui::InvisibleButton("swatch", size);
  ImGui::PopID();
  ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (marked || ImGui::IsItemHovered()) {
    list.AddRectFilled(box.Min, box.Max, marked ? ui.colors().text : ui.colors().faint, px(4));
    box.Expand(-px(2));
    list.AddRectFilled(box.Min, box.Max, ui.colors().panel, px(3));
    box.Expand(-px(1));
  }
  list.AddRectFilled(box.Min, box.Max, to_pixel(color), px(3));
  if (numbered) {
    const std::string number = std::to_string(index);
    const ImVec2 extent = ImGui::CalcTextSize(number.c_str());
    const bool bright = color.r * 3 + color.g * 6 + color.b > 1300;
    list.AddText({std::floor(box.GetCenter().x - extent.x / 2),
                  std::floor(box.GetCenter().y - extent.y / 2)},
                 to_pixel(Rgb::from_hex(bright ? 0 : 0xffffff)), number.c_str());
  }
  if (!numbered) tooltip(fmt::format("Color {}: #{}", index, to_text(color)));
  return clicked;
}

void draw_ramp_editor(Ui& ui) {
  const Workspace& work = ui.bench.shown();
  const int index = static_cast<int>(work.scene.palette.wrap(work.color));
  Ramp ramp = unfaded_staging_at(work.scene, ui.bench.playback.moment()).palette[work.color];
  text(fmt::format("Color {}", index), ui.theme.bold);
  ImGui::SetNextItemWidth(px(240));
  if (color_picker("##color", ramp.color))
    ui.propose(Invocation("palette.set").with("index", index).with("rgb", ramp.color));
  row(ui, "In shadow");
  ImGui::SetNextItemWidth(px(148));
  if (color_field("##shadow", ramp.shadow))
    ui.propose(Invocation("palette.set").with("index", index).with("shadow", ramp.shadow));
  row(ui, "");
  if (ImGui::Checkbox("Glows", &ramp.glows))
    ui.bench.run(Invocation("palette.set").with("index", index).with("glow", ramp.glows));
  tooltip("It is fully lit whatever the light. In the studio look, it lights what is near");
  const ImRect strip = reserve({px(240), px(18)});
  const float step = strip.GetWidth() / default_shade_count;
  for (int i = 0; i < default_shade_count; ++i) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        {strip.Min.x + step * i, strip.Min.y}, {strip.Min.x + step * (i + 1), strip.Max.y},
        to_pixel(ramp.shade(i / (default_shade_count - 1.0))));
  }
  tooltip("Its ramp of shades, from no light to full light");
}

void draw_palette_choices(Ui& ui) {
  for (const std::string_view name : built_in_palette_names()) {
    if (ImGui::MenuItem(std::string(name).c_str()))
      ui.bench.run(Invocation("palette.use").with("name", std::string(name)));
  }
  ImGui::Separator();
  for (const std::string_view id :
       {"palette.shades", "palette.reduce", "file.load-palette", "file.save-palette"}) {
    if (ImGui::MenuItem(any_command(id).label.c_str())) ui.bench.start(any_command(id));
  }
}

}  // namespace

std::optional<int> swatch_grid(const Ui& ui, int marked, bool numbered) {
  const std::size_t count = ui.bench.shown().scene.palette.size();
  const std::size_t rows = (count + swatch_columns - 1) / swatch_columns;
  const float gap = px(3);
  const float height = px(numbered ? 32 : 24);
  std::optional<int> clicked;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
  ImGui::BeginChild("swatches", {0, (height + gap) * std::min<std::size_t>(rows, 4) - gap});
  ImGui::PopStyleColor();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  const ImVec2 size(share(swatch_columns), height);
  visible_rows(rows, height + gap, [&](std::size_t line) {
    for (std::size_t index = line * swatch_columns;
         index < std::min(count, (line + 1) * swatch_columns); ++index) {
      if (index % swatch_columns > 0) ImGui::SameLine();
      if (swatch(ui, index, static_cast<int>(index) == marked, numbered, size))
        clicked = static_cast<int>(index);
    }
  });
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return clicked;
}

void draw_palette_section(Ui& ui) {
  Workbench& bench = ui.bench;
  const Palette palette = bench.work().scene.palette;
  const int current = static_cast<int>(palette.wrap(bench.work().color));
  const SelectMode mode = bench.work().selection.mode;
  const bool recolors = !bench.work().selection.empty() && bench.tools.kind() != ToolKind::paint &&
                        !paints_pixels(bench.tools.kind()) &&
                        (mode == SelectMode::polygons || mode == SelectMode::objects);
  if (!section(ui, "Palette",
               recolors ? "a click colors the selection" : fmt::format("color {}", current)))
    return;
  const float width = share(3);
  if (button(ui, "Edit color", ButtonLook::normal, width)) ImGui::OpenPopup("ramp");
  tooltip("Changes the current color and its shades, in every polygon that has it");
  ImGui::SameLine();
  const auto added = static_cast<int>(bench.work().scene.palette.size());
  if (button(ui, "New color", ButtonLook::normal, width)) {
    bench.run(Invocation("palette.add").with("rgb", palette[bench.work().color].color));
    bench.run(Invocation(recolors ? "color" : "color.use").with("index", added),
              [&ui] { ui.wants_color_editor = true; });
  }
  tooltip("Adds any RGB color to the palette");
  ImGui::SameLine();
  if (button(ui, std::string("Palettes ") + icon::unfolded, ButtonLook::normal, width))
    ImGui::OpenPopup("palettes");
  // Below the buttons, which a new row of swatches would push away.
  if (const auto index = swatch_grid(ui, current, false)) bench.choose_color(*index, recolors);

  if (!ui.shows_progress && std::exchange(ui.wants_color_editor, false)) ImGui::OpenPopup("ramp");
  if (ImGui::BeginPopup("ramp")) {
    draw_ramp_editor(ui);
    ImGui::EndPopup();
  }
  if (ImGui::BeginPopup("palettes")) {
    draw_palette_choices(ui);
    ImGui::EndPopup();
  }
}

}  // namespace ved::gui
