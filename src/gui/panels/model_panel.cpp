
#include "gui/panels/outliner.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/staging.hpp"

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
  const Workspace& work = ui.bench.shown();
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
  line("Yaw, pitch", orbit_text(views.camera(ViewId::main)));
  line("Distance", fmt::format("{:.5g}", views.viewpoint(views.active).distance));
}

/// It also keeps the section as high as it is with a size to show.
void draw_soft_field(Ui& ui) {
  double radius = ui.bench.tools.soft_radius();
  if (radius == 0) return ImGui::Dummy({0, ImGui::GetFrameHeight()});
  row(ui, "Soft radius", "How far from the selection other dots follow it");
  if (number_field("##soft", radius, ui.bench.views.grid_step / 10, 0))
    ui.bench.tools.set_soft_radius(radius);
}

void draw_cursor_fields(Ui& ui) {
  Vec3 cursor = ui.bench.shown().cursor;
  row(ui, "Cursor");
  if (vector_field("cursor", cursor, ui.bench.views.grid_step / 10))
    ui.propose(Invocation("cursor").with("at", cursor));
  draw_soft_field(ui);
  command_row(ui, {{"dot.add", "Add a dot here"}, {"tool.polygon", "Create polygons"}});
}

/// For one part in a clip: the values that its keys hold.
void draw_pose_fields(Ui& ui, ObjectId part) {
  Pose pose = pose_of(ui.bench.shown().scene, part, ui.bench.playback.moment());
  const auto field = [&](const char* name, Vec3& value, double speed) {
    row(ui, sentence(name));
    if (!vector_field(name, value, speed)) return;
    ui.bench.playback.stop();
    ui.propose(Invocation("key.set").with(name, value).with("object", static_cast<int>(part)));
  };
  field("move", pose.move, ui.bench.views.grid_step / 10);
  field("turn", pose.turn, 1);
  field("scale", pose.scale, 0.01);
  command_row(ui, {{"key.show", "Appear now"}, {"key.hide", "Vanish now"}});
}

void draw_camera_fields(Ui& ui, ObjectId id) {
  const Scene& scene = ui.bench.shown().scene;
  CameraView view = camera_view(scene, id, ui.bench.playback.moment());
  const ObjectId aim = scene.objects[id].rig.lens.value_or(Lens()).aim;
  const std::string aim_name = aim.valid() ? scene.objects[aim].name : "";
  const auto set = [&](const char* name, const Value& value) {
    ui.bench.playback.stop();
    ui.propose(Invocation("camera.set").with(name, value).with("object", static_cast<int>(id)));
  };
  const double speed = ui.bench.views.grid_step / 10;
  Vec3 target = view.target();
  row(ui, "Stands at");
  if (vector_field("at", view.eye, speed)) set("at", view.eye);
  row(ui, "Looks at");
  if (!aim.valid()) {
    if (vector_field("look-at", target, speed)) set("look-at", target);
  } else if (button(ui, "Stop aiming at " + aim_name, ButtonLook::normal, share(1))) {
    ui.bench.run(Invocation("camera.aim"));
  }
  row(ui, "Field of view", "The degrees that it sees, from bottom to top");
  if (number_field("##fov", view.fov, 0.5, min_fov, max_fov)) set("fov", view.fov);
  command_row(ui, {{"view.camera", "Look through"}, {"camera.cut", "Cut to it"}});
}

void draw_selection_fields(Ui& ui) {
  Workbench& bench = ui.bench;
  const Workspace& work = bench.work();
  const Selection& selection = work.selection;
  if (const ObjectId first = selection.parts.begin()->first;
      selection.size() == 1 && first < bench.shown().scene.objects.size() &&
      bench.shown().scene.objects[first].rig.lens)
    return draw_camera_fields(ui, first);
  if (!work.moment.at_rest() && selection.mode == SelectMode::objects && selection.size() == 1)
    return draw_pose_fields(ui, selection.parts.begin()->first);
  const auto before = [&] {
    return selected_bounds(evaluated_scene(work.scene, work.moment),
                           with_descendants(work.scene, selection));
  };
  const double speed = bench.views.grid_step / 10;
  const bool one_dot = selection.mode == SelectMode::dots && selection.size() == 1;
  const Bounds shown = bench.stage.selection_bounds();

  Vec3 middle = shown.center();
  row(ui, one_dot ? "Position" : "Center");
  if (vector_field("center", middle, speed)) {
    const auto& [object, picked] = *selection.parts.begin();
    ui.propose(one_dot && work.moment.at_rest()
                   ? Invocation("dot.set")
                         .with("id", static_cast<int>(picked.dots[0]))
                         .with("at", middle)
                         .with("object", static_cast<int>(object))
                   : Invocation("move").with("by", middle - before().center()));
  }
  if (one_dot || bench.tools.soft_radius() > 0) {
    draw_soft_field(ui);
  } else {
    Vec3 size = shown.size();
    row(ui, "Size");
    if (vector_field("size", size, speed)) {
      const Vec3 old = before().size();
      Vec3 factors(1);
      for (int i = 0; i < 3; ++i) factors[i] = old[i] > 0 ? size[i] / old[i] : 1;
      ui.propose(Invocation("scale").with("by", factors));
    }
  }
  command_row(ui, {{"rotate", "Rotate"}, {"drop", "Drop"}, {"flip", "Flip"}, {"erase", "Erase"}});
}

void draw_pixel_tools(Ui& ui) {
  Toolbox& tools = ui.bench.tools;
  const bool stamps = tools.kind() == ToolKind::stamp;
  if (!section(ui, "Pixels", stamps ? tools.stamp.file.filename().string() : "")) return;
  command_row(ui, {{"tool.pixels", "Brush"},
                   {"tool.pixel-line", "Line"},
                   {"tool.fill", "Fill"},
                   {"tool.stamp", "Stamp…"}});
  row(ui, "Cell size", "The side of a painted cell. Page Up doubles it, and Page Down halves it.");
  double size = tools.cell_size();
  if (number_field("##cell", size, size / 100, 0)) tools.set_cell_size(size);
}

class ModelPanel : public Panel {
 public:
  void draw(Ui& ui) override {
    draw_palette_section(ui);
    if (paints_pixels(ui.bench.tools.kind())) draw_pixel_tools(ui);
    if (section(ui, "Objects", with_commas(ui.bench.work().scene.objects.size())))
      outliner_.draw(ui);
    const Selection& selection = ui.bench.work().selection;
    const std::string_view plural = name_of(select_mode_names, selection.mode);
    const std::string count = selection.empty()
                                  ? "nothing"
                                  : counted(selection.size(), plural.substr(0, plural.size() - 1));
    if (section(ui, "Selection", count))
      selection.empty() ? draw_cursor_fields(ui) : draw_selection_fields(ui);
    if (ui.bench.options().info_panel && section(ui, "Info")) draw_info(ui);
  }

 private:
  Outliner outliner_;
};

}  // namespace

std::unique_ptr<Panel> make_model_panel() { return std::make_unique<ModelPanel>(); }

}  // namespace ved::gui
