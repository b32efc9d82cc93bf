#include "ved/model/hierarchy.hpp"
#include "workbench/tools/aiming.hpp"
#include "workbench/tools/group_picking.hpp"
#include "workbench/tools/pose_tool.hpp"
#include "workbench/tools/pull_gesture.hpp"
#include "workbench/tools/tools.hpp"
#include "workbench/tools/transform_gesture.hpp"
#include "workbench/views/camera_marks.hpp"

namespace ved {
namespace {

bool is_selected(const Selection& selection, const Selection& element) {
  if (element.empty() || element.mode != selection.mode) return false;
  const auto& [object, picked] = *element.parts.begin();
  switch (element.mode) {
    case SelectMode::dots:
      return selection.contains(DotRef{object, picked.dots[0]});
    case SelectMode::edges:
      return selection.contains(EdgeRef{object, picked.edges[0]});
    case SelectMode::polygons:
      return selection.contains(PolygonRef{object, picked.polygons[0]});
    default:
      return selection.parts.contains(object);
  }
}

/// Of a selection made with a box: which occurrence of its objects the box was drawn around.
void note_boxed_occurrence(Workbench& bench, const Pointer& start, const ScreenBox& box) {
  const Camera camera = bench.views.camera(start.view);
  const auto remoteness = [&](OccurrenceId occurrence) {
    bench.tools.set_picked_occurrence(occurrence);
    const Vec3 center = bench.tools.center_point();
    const Vec2 pixel = camera.project(center).value_or(Vec2(-1e9));
    return std::pair(glm::distance(pixel, glm::clamp(pixel, box.min, box.max)),
                     -camera.to_view(center).z);
  };
  OccurrenceId nearest = first_occurrence;
  const Workspace& work = bench.stage.posed();
  if (!work.selection.empty() && work.selection.mode != SelectMode::objects) {
    for (const OccurrenceId occurrence :
         occurrences_of(work.scene.objects[work.selection.parts.begin()->first])) {
      if (remoteness(occurrence) < remoteness(nearest)) nearest = occurrence;
    }
  }
  bench.tools.set_picked_occurrence(nearest);
}

class SelectTool : public Tool {
 public:
  explicit SelectTool(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}

  void press(Workbench& bench, const Pointer& pointer) override {
    if (Handles* handles = handles_for(bench);
        handles != nullptr && !pointer.shift && handles->grab(bench, pointer))
      return;
    pressed_ = pointer;
    box_end_.reset();
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (!pressed_ || (!box_end_ && !has_dragged(bench, *pressed_, pointer))) return;
    if (!box_end_ && !pressed_->shift && !pressed_->ctrl && grab(bench)) return;
    box_end_ = pointer.pixel;
  }

  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    if (!pressed_) return;
    const Pointer start = *std::exchange(pressed_, std::nullopt);
    if (const auto end = std::exchange(box_end_, std::nullopt)) {
      const ScreenBox box{glm::min(start.pixel, *end), glm::max(start.pixel, *end)};
      const Selection inside =
          bench.stage.picker(start.view)
              .in_box(box, bench.work().selection.mode, selection_reach(bench));
      select(bench, objects_to_select(bench, inside),
             start.ctrl    ? Combine::remove
             : start.shift ? Combine::add
                           : Combine::replace);
      return bench.job.then([&bench, start, box] { note_boxed_occurrence(bench, start, box); });
    }
    if (const ObjectId camera = camera_under(bench, start); camera.valid()) {
      Selection marked;
      marked.add_object(camera);
      return select(bench, marked, start.shift ? Combine::toggle : Combine::replace);
    }
    const auto [element, point, occurrence] =
        element_under(bench, start, start.double_click && !start.shift && !start.ctrl);
    if (!element.empty()) bench.tools.set_picked_occurrence(occurrence);
    const bool spread =
        start.double_click && !element.empty() && element.mode != SelectMode::objects;
    select(bench, element,
           start.ctrl     ? Combine::remove
           : !start.shift ? Combine::replace
           : spread       ? Combine::add
                          : Combine::toggle);
    if (spread && !start.ctrl)
      bench.run(Invocation(element.mode == SelectMode::edges ? "select.loop" : "select.connected"));
    // A face that is selected offers its middle instead.
    if (element.empty() || element.mode == SelectMode::objects) bench.footings.note_click(start);
  }

  bool key(Workbench& /*bench*/, const KeyPress& key) override {
    if (!pressed_ || key.name != "Escape") return false;
    pressed_.reset();
    box_end_.reset();
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    if (pressed_ && box_end_ && pressed_->view == view) {
      const Vec2 start = pressed_->pixel;
      const std::vector<Vec2> box{start, {box_end_->x, start.y}, *box_end_, {start.x, box_end_->y}};
      marks.strokes.push_back({box, to_pixel(highlight_color, 36), 0, Sketch::Shape::filled});
      marks.strokes.push_back({box, highlight_pixel, 1, Sketch::Shape::closed});
      return;
    }
    bench.footings.sketch(marks);
    Handles* handles = handles_for(bench);
    const bool on_handle = handles != nullptr && handles->sketch(bench, view, marks);
    const auto pointer = pointer_in(bench, view);
    if (!pointer || on_handle || bench.playback.playing()) return;
    const Selection element = element_under(bench, *pointer).element;
    if (element.mode != SelectMode::objects || !is_selected(bench.work().selection, element))
      sketch_hover(bench.stage.posed().scene, element, marks);
  }

  void update(Workbench& /*bench*/) override {
    if (handles_) handles_->update();
  }
  bool busy() const override { return handles_ && handles_->busy(); }

  std::string hint(const Workbench& bench) const override {
    if (box_end_) return "Release: select what is in the box|Esc: cancel";
    const Selection& selection = bench.work().selection;
    if (has_just_cut(bench)) return "Drag an arrow: move the cutter|Click or Esc: done";
    if (const Command* command = pulled()) {
      return fmt::format(
          "{}|Drag: one of the {}, or the arrow|Click: select|Shift+click: add|Esc: done",
          command->label, name_of(select_mode_names, selection.mode));
    }
    if (selection.empty()) {
      return fmt::format(
          "Click or drag: select {}|Right-drag: orbit|Shift+right-drag: pan|Wheel: zoom|Keypad: "
          "move the cursor",
          name_of(select_mode_names, selection.mode));
    }
    const Object& first = bench.work().scene.objects[selection.parts.begin()->first];
    if (selection.mode == SelectMode::objects && (first.instance || is_group(first))) {
      return fmt::format(
          "Drag: {}|Double-click: go into it|Shift+click: add|Right-click: tools|Esc: select none",
          handles_ ? "a handle" : "move");
    }
    return fmt::format("Drag: {}|Shift+click: add|Right-click: tools|Keypad: move|Esc: select none",
                       handles_ ? "a handle" : "move");
  }

 private:
  static bool has_just_cut(const Workbench& bench) {
    const Invocation* last = bench.editor().adjustable();
    return last != nullptr && last->command->traits.cutter != nullptr;
  }

  Handles* handles_for(const Workbench& bench) {
    return (has_just_cut(bench) ? cutter_handles_ : handles_).get();
  }
  const Command* pulled() const { return handles_ ? handles_->pulled() : nullptr; }

  /// In a clip, moving a part that has a parent would tear it off.
  bool grab_limb(Workbench& bench) {
    const Workspace& work = bench.work();
    if (work.moment.at_rest() || work.selection.mode != SelectMode::objects ||
        work.selection.size() > 1)
      return false;
    const std::optional<Grip> grip = carrier_under(bench, *pressed_);
    if (!grip) return false;
    const Rig& rig = work.scene.objects[grip->part].rig;
    if (!rig.parent.valid() && !rig.is_joint) return false;
    select_object(bench, grip->part);
    bench.job.then([&bench, grip, from = *std::exchange(pressed_, std::nullopt)] {
      begin_pose(bench, *grip, from);
    });
    return true;
  }

  /// Starts to drag the selection if the pointer is on it. A dot need not be selected first, and
  /// nor need anything that the tool pulls.
  bool grab(Workbench& bench) {
    if (grab_limb(bench)) return true;
    const auto [element, point, occurrence] = element_under(bench, *pressed_);
    if (element.empty()) return false;
    const bool selected = is_selected(bench.work().selection, element);
    const bool is_dot = element.mode == SelectMode::dots;
    if (!selected && !is_dot && pulled() == nullptr) return false;
    if (!selected) select(bench, element, Combine::replace);
    bench.tools.set_picked_occurrence(occurrence);
    const std::optional<Pointer> from = std::exchange(pressed_, std::nullopt);
    const std::optional<Vec3> grabbed = is_dot ? std::optional(point) : std::nullopt;
    bench.job.then([&bench, command = pulled(), from, grabbed] {
      command != nullptr ? begin_pull(bench, *command, from)
                         : begin_transform(bench, {.drag_from = from, .grabbed = grabbed});
    });
    return true;
  }

  std::unique_ptr<Handles> handles_;
  std::unique_ptr<Handles> cutter_handles_ = make_cutter_handles();
  std::optional<Pointer> pressed_;
  std::optional<Vec2> box_end_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(std::unique_ptr<Handles> handles) {
  return std::make_unique<SelectTool>(std::move(handles));
}

}  // namespace ved
