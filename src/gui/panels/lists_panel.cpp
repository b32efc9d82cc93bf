#include <algorithm>

#include "gui/panels/panels.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

std::string corner_list(std::span<const DotId> corners) {
  std::string list;
  for (const DotId dot : corners.first(std::min<std::size_t>(corners.size(), 16)))
    list += std::to_string(dot) + ' ';
  return corners.size() > 16 ? list + "…" : list;
}

void click_to_select(Workbench& bench, std::string_view command, std::size_t number) {
  const bool adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  bench.run(Invocation(command)
                .with("ids", Numbers(1, number))
                .with("how", std::string(adds ? "toggle" : "replace")));
}

class ListsPanel : public Panel {
 public:
  void draw(Ui& ui) override {
    const Workspace work = ui.bench.shown();
    if (!work.active.valid())
      return wrapped("The active object's dots and polygons are listed here, once there is one.",
                     ui.colors().faint);
    const Object& object = work.scene.objects[work.active];
    const Mesh& mesh = object.mesh;
    const Picked picked = work.selection.parts.contains(work.active)
                              ? work.selection.parts.at(work.active)
                              : Picked();
    const float height = std::max(
        ImGui::GetContentRegionAvail().y / 2 - 2 * ImGui::GetFrameHeightWithSpacing() - px(6),
        px(60));
    const float number_width =
        ImGui::CalcTextSize(
            std::to_string(std::max({mesh.dot_count(), mesh.polygon_count(), std::size_t{100}}))
                .c_str())
            .x +
        px(10);

    if (section(
            ui, "Dots",
            fmt::format("{} in {}", with_commas(mesh.dot_count()), object.name.substr(0, 24)))) {
      draw_list(ui, "select.dots", height, mesh.dot_count(), picked.dots, dot_seen_,
                [&](std::size_t i) {
                  if (list_row(0, std::to_string(i),
                               work.selection.contains(DotRef{work.active, DotId(i)}),
                               {number_width, ImGui::GetFrameHeight()}))
                    click_to_select(ui.bench, "select.dots", i);
                  ImGui::SameLine();
                  Vec3 position = mesh.dots[i];
                  if (vector_field("at", position, ui.bench.views.grid_step / 10))
                    ui.propose(
                        Invocation("dot.set").with("id", static_cast<int>(i)).with("at", position));
                });
      command_row(ui, {{"dot.add", "Add"}, {"dot.erase", "Erase"}, {"dot.erase-all", "Erase all"}});
    }
    if (section(ui, "Polygons", with_commas(mesh.polygon_count()))) {
      draw_list(
          ui, "select.polygons", height, mesh.polygon_count(), picked.polygons, polygon_seen_,
          [&](std::size_t i) {
            const PolygonId id(i);
            const ImVec2 at = ImGui::GetCursorScreenPos();
            if (list_row(0, std::to_string(i), work.selection.contains(PolygonRef{work.active, id}),
                         {0, ImGui::GetFrameHeight()}))
              click_to_select(ui.bench, "select.polygons", i);
            ImDrawList& list = *ImGui::GetWindowDrawList();
            list.AddRectFilled({at.x + number_width, at.y + px(5)},
                               {at.x + number_width + px(14), at.y + px(19)},
                               to_pixel(work.scene.palette[mesh.styles[id].color].color), px(3));
            list.AddText({at.x + number_width + px(24), at.y + px(4)},
                         mesh.styles[id].hidden() ? ui.colors().faint : ui.colors().text,
                         corner_list(mesh.polygon(id)).c_str());
          });
      command_row(ui, {{"tool.polygon", "Create"},
                       {"show.chart", "Color"},
                       {"flip", "Flip"},
                       {"polygon.erase", "Erase"}});
    }
  }

 private:
  /// It scrolls to an element that has just been selected alone.
  template <class IdType>
  static void draw_list(Ui& ui, const char* select_command, float height, std::size_t count,
                        const SharedArray<IdType>& selected, Watch<std::size_t>& seen,
                        const std::function<void(std::size_t)>& draw_row) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(3)});
    begin_padded_child(select_command, {0, height});
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(2)});
    const float row_height = ImGui::GetFrameHeightWithSpacing();
    if (selected.size() == 1 && seen.changed(selected[0])) scroll_to_row(selected[0], row_height);
    const auto current = selected.empty() ? std::nullopt : std::optional<std::size_t>(selected[0]);
    if (const auto next = stepped_row(ui, current, count))
      click_to_select(ui.bench, select_command, *next);
    if (ImGui::IsWindowHovered() && ui.pressed("Enter"))
      ui.bench.start(any_command("view.frame-selection"));
    visible_rows(count, row_height, draw_row);
    ImGui::PopStyleVar();
    ImGui::EndChild();
  }

  Watch<std::size_t> dot_seen_;
  Watch<std::size_t> polygon_seen_;
};

}  // namespace

std::unique_ptr<Panel> make_lists_panel() { return std::make_unique<ListsPanel>(); }

}  // namespace ved::gui
