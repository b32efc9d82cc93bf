#include <algorithm>

#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

/// The selected element if there is just one, or else the last one made.
template <class IdType>
std::optional<IdType> current_element(const Workspace& work, SharedArray<IdType> Picked::*list,
                                      std::size_t count) {
  const auto part = work.selection.parts.find(work.active);
  if (part != work.selection.parts.end() && (part->second.*list).size() == 1)
    return (part->second.*list)[0];
  return count == 0 ? std::nullopt : std::optional(IdType(count - 1));
}

void draw_info(Ui& ui) {
  const auto line = [&](std::string_view label, const std::string& value) {
    text(label, ui.colors().faint);
    ImGui::SameLine(px(102));
    wrapped(value, ui.colors().text);
  };
  const Workspace& work = ui.bench.editor().shown();
  const Mesh mesh = work.active.valid() ? work.scene.objects[work.active].mesh : Mesh();
  const auto dot = current_element(work, &Picked::dots, mesh.dot_count());
  const auto polygon = current_element(work, &Picked::polygons, mesh.polygon_count());
  const Views& views = ui.bench.views;
  line("Dot", dot ? fmt::format("{} at {}", dot->value, brief_text(mesh.dots[*dot])) : "none");
  line("Polygon", polygon ? fmt::format("{} with {}, color {}", polygon->value,
                                        counted(mesh.polygon(*polygon).size(), "dot"),
                                        mesh.styles[*polygon].color)
                          : "none");
  line("Model size", brief_text(ui.bench.stage.scene_bounds().size()));
  line("Angles", brief_text(glm::round(views.viewpoint(ViewId::main).angles + views.spin.angles)));
  line("Distance", fmt::format("{:.5g}", views.viewpoint(views.active).distance));
}

void draw_cursor_fields(Ui& ui) {
  Vec3 cursor = ui.bench.editor().shown().cursor;
  row(ui, "Cursor");
  if (vector_field("cursor", cursor, ui.bench.views.grid_step / 10))
    ui.propose(Invocation("cursor").with("at", cursor));
  command_row(ui, {{"dot.add", "Add a dot here"}, {"tool.polygon", "Create polygons"}});
}

void draw_selection_fields(Ui& ui) {
  Workbench& bench = ui.bench;
  const Workspace& work = bench.work();
  const Selection& selection = work.selection;
  const double speed = bench.views.grid_step / 10;
  const bool one_dot = selection.mode == SelectMode::dots && selection.size() == 1;
  const Bounds shown = bench.stage.selection_bounds();

  Vec3 middle = shown.center();
  row(ui, one_dot ? "Position" : "Center");
  if (vector_field("center", middle, speed)) {
    const auto& [object, picked] = *selection.parts.begin();
    ui.propose(one_dot ? Invocation("dot.set")
                             .with("id", static_cast<int>(picked.dots[0]))
                             .with("at", middle)
                             .with("object", static_cast<int>(object))
                       : Invocation("move").with(
                             "by", middle - selected_bounds(work.scene, selection).center()));
  }
  if (!one_dot) {
    Vec3 size = shown.size();
    row(ui, "Size");
    if (vector_field("size", size, speed)) {
      const Vec3 before = selected_bounds(work.scene, selection).size();
      Vec3 factors(1);
      for (int i = 0; i < 3; ++i) factors[i] = before[i] > 0 ? size[i] / before[i] : 1;
      ui.propose(Invocation("scale").with("by", factors));
    }
  }
  command_row(ui, {{"rotate", "Rotate"}, {"flip", "Flip"}, {"erase", "Erase"}});
}

class ModelPanel : public Panel {
 public:
  void draw(Ui& ui) override {
    if (section(ui, "Objects")) draw_objects(ui);
    const Selection& selection = ui.bench.work().selection;
    const std::string_view plural = name_of(select_mode_names, selection.mode);
    const std::string count = selection.empty()
                                  ? "nothing"
                                  : counted(selection.size(), plural.substr(0, plural.size() - 1));
    if (section(ui, "Selection", count))
      selection.empty() ? draw_cursor_fields(ui) : draw_selection_fields(ui);
    draw_palette_section(ui);
    if (ui.bench.options().info_panel && section(ui, "Info")) draw_info(ui);
  }

 private:
  void draw_objects(Ui& ui) {
    const Workspace work = ui.bench.work();
    const std::size_t count = work.scene.objects.size();
    const float row_height = ImGui::GetFrameHeight() + px(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(3)});
    begin_padded_child(
        "objects", {0, row_height * std::clamp<std::size_t>(count, count == 0 ? 2 : 1, 4) + px(6)});
    ImGui::PopStyleVar();
    if (count == 0)
      wrapped("No objects yet. Add a shape from the Add menu, or place dots.", ui.colors().faint);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(1)});
    visible_rows(count, row_height, [&](std::size_t i) { draw_object_row(ui, work, ObjectId(i)); });
    ImGui::PopStyleVar();
    ImGui::EndChild();

    command_row(ui, {{"object.add", "New"}, {"join", "Join"}, {"separate", "Separate"}});
  }

  void draw_object_row(Ui& ui, const Workspace& work, ObjectId id) {
    const Object& object = work.scene.objects[id];
    const int number = static_cast<int>(id);
    if (icon_button(ui, object.hidden ? icon::hidden : icon::shown,
                    object.hidden ? "Show" : "Hide")) {
      ui.bench.run(Invocation("object.hide").with("hidden", !object.hidden).with("object", number));
    }
    ImGui::SameLine();
    const ImVec2 size(ImGui::GetContentRegionAvail().x - 2 * (ImGui::GetFrameHeight() + px(2)),
                      ImGui::GetFrameHeight());
    if (renaming_ == id) {
      draw_name_field(ui, size.x);
    } else {
      push_font(id == work.active ? ui.theme.bold : ImGui::GetFont());
      const bool selected =
          work.selection.mode == SelectMode::objects && work.selection.parts.contains(id);
      if (list_row(0, object.name + (object.mirror ? "  (live mirror)" : ""), selected, size)) {
        const bool adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
        ui.bench.run(Invocation("select.objects")
                         .with("ids", Numbers{id})
                         .with("how", std::string(adds ? "toggle" : "replace")));
      }
      ImGui::PopFont();
      if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        begin_renaming(id, object.name);
    }
    ImGui::SameLine();
    if (icon_button(ui, icon::rename, "Rename")) begin_renaming(id, object.name);
    ImGui::SameLine();
    if (icon_button(ui, icon::erase, "Delete this object"))
      ui.bench.run(Invocation("object.erase").with("object", number));
  }

  void begin_renaming(ObjectId id, const std::string& name) {
    renaming_ = id;
    new_name_ = name;
    had_focus_ = false;
  }

  void draw_name_field(Ui& ui, float width) {
    ImGui::SetNextItemWidth(width);
    if (!had_focus_ && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputText("##name", &new_name_, ImGuiInputTextFlags_AutoSelectAll)) {
      ui.propose(Invocation("object.rename")
                     .with("name", new_name_)
                     .with("object", static_cast<int>(renaming_)));
    }
    if (had_focus_ && !ImGui::IsItemActive()) renaming_ = {};
    had_focus_ = ImGui::IsItemActive();
  }

  ObjectId renaming_;
  std::string new_name_;
  bool had_focus_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_model_panel() { return std::make_unique<ModelPanel>(); }

}  // namespace ved::gui
