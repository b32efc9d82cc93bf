#include "workbench/tools/aiming.hpp"
#include "workbench/tools/gizmo.hpp"
#include "workbench/tools/tools.hpp"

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

class SelectTool : public Tool {
 public:
  explicit SelectTool(std::optional<TransformKind> gizmo) : gizmo_(gizmo) {}

  void press(Workbench& bench, const Pointer& pointer) override {
    if (gizmo_) {
      const Gizmo gizmo(bench, pointer.view, *gizmo_);
      if (const Gizmo::Handle* handle = gizmo.handle_at(pointer.pixel))
        return begin_transform(bench, {*gizmo_, handle->constraint, pointer});
    }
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
      return select(bench, inside,
                    start.ctrl    ? Combine::remove
                    : start.shift ? Combine::add
                                  : Combine::replace);
    }
    const Selection element = element_under(bench, start);
    const bool spread =
        start.double_click && !element.empty() && element.mode != SelectMode::objects;
    select(bench, element,
           start.ctrl     ? Combine::remove
           : !start.shift ? Combine::replace
           : spread       ? Combine::add
                          : Combine::toggle);
    if (spread && !start.ctrl)
      bench.run(Invocation(element.mode == SelectMode::edges ? "select.loop" : "select.connected"));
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
    const auto pointer = pointer_in(bench, view);
    const auto gizmo = gizmo_ ? std::optional(Gizmo(bench, view, *gizmo_)) : std::nullopt;
    const Gizmo::Handle* handle = gizmo && pointer ? gizmo->handle_at(pointer->pixel) : nullptr;
    if (pointer && handle == nullptr)
      sketch_hover(bench.editor().shown().scene, element_under(bench, *pointer), marks);
    if (gizmo) gizmo->sketch(handle, marks);
  }

  std::string hint(const Workbench& bench) const override {
    if (box_end_) return "Release: select what is in the box|Esc: cancel";
    const Selection& selection = bench.work().selection;
    if (selection.empty()) {
      return fmt::format(
          "Click or drag: select {}|Right-drag: orbit|Shift+right-drag: pan|Wheel: zoom|Keypad: "
          "move the cursor",
          name_of(select_mode_names, selection.mode));
    }
    return fmt::format("Drag: {}|Shift+click: add|Right-click: tools|Keypad: move|Esc: select none",
                       gizmo_ ? "a handle" : "move");
  }

 private:
  /// Starts to move a dot under the pointer, or the selection if the pointer is on it.
  bool grab(Workbench& bench) {
    const Selection element = element_under(bench, *pressed_);
    const bool selected = is_selected(bench.work().selection, element);
    const bool is_dot = !element.empty() && element.mode == SelectMode::dots;
    if (!selected && !is_dot) return false;
    if (!selected) select(bench, element, Combine::replace);
    TransformStart start{.drag_from = std::exchange(pressed_, std::nullopt)};
    if (is_dot) start.grabbed = selected_bounds(bench.work().scene, element).min;
    begin_transform(bench, start);
    return true;
  }

  std::optional<TransformKind> gizmo_;
  std::optional<Pointer> pressed_;
  std::optional<Vec2> box_end_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(std::optional<TransformKind> gizmo) {
  return std::make_unique<SelectTool>(gizmo);
}

}  // namespace ved
