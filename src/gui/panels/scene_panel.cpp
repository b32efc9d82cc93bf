#include <algorithm>

#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/model/staging.hpp"
#include "ved/workbench/file_flow.hpp"
#include "ved/workbench/grid.hpp"

namespace ved::gui {
namespace {

/// A ball lit by the light. Dragging on it moves the light.
bool light_ball(const Ui& ui, Vec3& direction) {
  const float radius = px(42);
  ImGui::InvisibleButton("ball", {2 * radius, 2 * radius});
  tooltip("Drag to move the light");
  const ImVec2 middle(ImGui::GetItemRectMin().x + radius, ImGui::GetItemRectMin().y + radius);
  const bool dragged = ImGui::IsItemActive();
  if (dragged) {
    const Vec2 at = Vec2(ImGui::GetMousePos().x - middle.x, middle.y - ImGui::GetMousePos().y) /
                    static_cast<double>(radius);
    direction = unit_or_zero({at, std::sqrt(std::max(1 - glm::dot(at, at), 0.0))});
    for (int i = 0; i < 3; ++i) direction[i] = snapped(direction[i], 0.01);
  }
  const Vec3 unit = unit_or_zero(direction);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  constexpr int rings = 12;
  for (int ring = 0; ring < rings; ++ring) {
    const float inward = static_cast<float>(ring) / rings;
    const Rgb gray = Ramp{Rgb::from_hex(0xe8e8f0), Rgb::from_hex(0x30323c)}.shade(
        std::sin(inward * 1.5) * (unit.z < 0 ? 0.3 : 1));
    list.AddCircleFilled(
        ImVec2(middle.x + unit.x * radius * inward, middle.y - unit.y * radius * inward),
        radius * (1 - inward), to_pixel(gray));
  }
  list.AddCircleFilled(
      ImVec2(middle.x + unit.x * (radius - px(4)), middle.y - unit.y * (radius - px(4))), px(4),
      ui.colors().accent);
  return dragged;
}

void draw_light(Ui& ui) {
  Light light = unfaded_staging_at(ui.bench.shown().scene, ui.bench.playback.moment()).light;
  if (const Invocation* draft = ui.draft(find_command("light"));
      draft != nullptr && draft->args.has("direction"))
    light.direction = draft->args.vector("direction");
  const Vec3 before = light.direction;
  if (light_ball(ui, light.direction) && light.direction != before)
    ui.propose(Invocation("light").with("direction", light.direction));
  ImGui::SameLine(0, px(8));
  ImGui::BeginGroup();
  if (vector_field("direction", light.direction, 0.01))
    ui.propose(Invocation("light").with("direction", light.direction));
  ImGui::SetNextItemWidth(share(1));
  if (slider("##ambient", light.ambient, 0, 1, "Ambient %.2f"))
    ui.propose(Invocation("light").with("ambient", light.ambient));
  ImGui::SetNextItemWidth(share(1));
  if (slider("##maximum", light.maximum, 0, 1, "Maximum %.2f"))
    ui.propose(Invocation("light").with("maximum", light.maximum));
  ImGui::EndGroup();
  const float width = share(2);
  if (button(ui, "From the upper left", ButtonLook::normal, width))
    ui.bench.run(Invocation("light").with("direction", studio_light.direction));
  ImGui::SameLine();
  if (button(ui, "From the viewer", ButtonLook::normal, width))
    ui.bench.run(Invocation("light").with("direction", Light().direction));
  command_checkbox(ui, "mode.shading");
  ImGui::SameLine();
  if (ImGui::Checkbox("Full light in front", &light.full_front))
    ui.bench.run(Invocation("light").with("full-front", light.full_front));
  tooltip("A face toward the viewer shows its own color");
}

void draw_background(Ui& ui) {
  const Moment moment = ui.bench.playback.moment();
  const std::optional<Rgb> own = unfaded_staging_at(ui.bench.shown().scene, moment).background;
  Rgb color = own.value_or(Rgb::from_hex(0x84b4fc));
  row(ui, "Background",
      "The color behind the model, here and in pictures. In a clip, it gets a key");
  // A clip can change the color, but cannot do without one.
  ImGui::BeginDisabled(own && !moment.at_rest());
  if (bool has_one = own.has_value(); ImGui::Checkbox("##has background", &has_one))
    ui.bench.run(has_one ? Invocation("background").with("rgb", color) : Invocation("background"));
  ImGui::EndDisabled();
  if (!own) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(share(1));
  if (color_field("##background", color)) ui.propose(Invocation("background").with("rgb", color));
}

void draw_spin(Ui& ui) {
  Spin& spin = ui.bench.views.spin;
  for (int axis = 0; axis < 3; ++axis) {
    ImGui::PushID(axis);
    row(ui, fmt::format("About {}", axis_names[axis]));
    const float width = share(3);
    for (const auto& [direction, label] :
         {std::pair(-1, "Back"), std::pair(0, "Still"), std::pair(1, "Forward")}) {
      if (direction >= 0) ImGui::SameLine();
      if (button(ui, label,
                 spin.direction[axis] == direction ? ButtonLook::lit : ButtonLook::normal, width))
        spin.direction[axis] = direction;
    }
    ImGui::PopID();
  }
  row(ui, "Speed");
  slider("##speed", spin.speed, 1, 360, "%.0f° a second");
}

void draw_navigation(Ui& ui) {
  row(ui, "Lock orbit");
  command_row(ui, {{"view.lock-x", "X"}, {"view.lock-y", "Y"}, {"view.lock-z", "Z"}});
  row(ui, "Grid step");
  double step = ui.bench.views.grid_step;
  if (number_field("##step", step, step >= 1 ? 1 : 0.001, 1e-3, 1e9) && step >= 1e-9 && step <= 1e9)
    ui.bench.views.grid_step = step;
  tooltip("The keypad's coarse step, and the finest grid");
}

void draw_reference(Ui& ui, ReferenceImage image) {
  const std::string view(name_of(side_names, image.side));
  const auto place = [&](const std::string& name, double value) {
    ui.propose(Invocation("reference.place").with("view", view).with(name, value));
  };
  const double speed = ui.bench.views.grid_step / 10;
  ImGui::PushID(view.c_str());
  row(ui, sentence(view));
  text(fitted_path(image.name, share(1) - px(34)));
  ImGui::SameLine();
  align_right(ImGui::GetFrameHeight());
  if (icon_button(ui, icon::erase, "Remove this image"))
    ui.bench.run(Invocation("reference.remove").with("view", view));
  row(ui, "Center");
  const float width = share(2);
  ImGui::SetNextItemWidth(width);
  if (number_field("##x", image.center.x, speed)) place("x", image.center.x);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  if (number_field("##y", image.center.y, speed)) place("y", image.center.y);
  row(ui, "Height");
  if (number_field("##height", image.height, speed, speed)) place("height", image.height);
  row(ui, "Opacity");
  if (slider("##opacity", image.opacity, 0, 1, "%.2f")) place("opacity", image.opacity);
  ImGui::PopID();
}

void draw_references(Ui& ui) {
  Workbench& bench = ui.bench;
  for (const ReferenceImage& image : std::vector(bench.shown().scene.references))
    draw_reference(ui, image);
  if (button(ui, std::string("Add an image behind a view ") + icon::unfolded, ButtonLook::normal,
             share(1)))
    ImGui::OpenPopup("sides");
  if (!ImGui::BeginPopup("sides")) return;
  for (const std::string_view side : side_names) {
    if (!ImGui::MenuItem(sentence(side).c_str())) continue;
    choose_file(bench, {.title = fmt::format("An image for the {} view", side),
                        .types = picture_file_types(),
                        .then = [&bench, side](const Path& path) {
                          bench.run(Invocation("reference.add")
                                        .with("file", path.string())
                                        .with("view", std::string(side)));
                          if (!bench.options().four_views)
                            bench.run(Invocation(any_command(fmt::format("view.{}", side))));
                        }});
  }
  ImGui::EndPopup();
}

class ScenePanel : public Panel {
 public:
  void draw(Ui& ui) override {
    if (section(ui, "Studio look")) draw_look_section(ui);
    if (section(ui, "Light")) {
      draw_light(ui);
      draw_background(ui);
    }
    if (section(ui, "Spin")) draw_spin(ui);
    if (section(ui, "Moving about")) draw_navigation(ui);
    if (section(ui, "Reference images")) draw_references(ui);
  }
};

}  // namespace

std::unique_ptr<Panel> make_scene_panel() { return std::make_unique<ScenePanel>(); }

}  // namespace ved::gui
