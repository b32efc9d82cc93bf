#include "workbench/tools/aiming.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

std::optional<DotRef> dot_under(Workbench& bench, const Pointer& pointer) {
  // Tighter than when selecting, to leave room for a new dot on the next grid line.
  return bench.stage.picker(pointer.view)
      .dot_near(pointer.pixel, aiming_radius(bench) * 0.6, Reach::through);
}

Vec3 position_of(const Workbench& bench, const DotRef& dot) {
  return bench.editor().shown().scene.objects[dot.object].mesh.dots[dot.element];
}

void sketch_place(const Vec3& place, Sketch::Shape shape, Sketch& marks) {
  marks.dot(place, 5, hover_pixel, shape);
  marks.label(place, brief_text(place), hover_pixel);
}

class DotTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (const auto dot = pointer.shift ? std::nullopt : dot_under(bench, pointer)) {
      Selection one;
      one.set(dot->object, std::vector{dot->element});
      select(bench, one, Combine::replace);
      pressed_ = pointer;
    } else if (const auto place = place_under(bench, pointer)) {
      select(bench, {}, Combine::replace);
      bench.editor().run(Invocation("cursor").with("at", *place));
      bench.run(Invocation("dot.add").with("at", *place));
    }
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (pressed_ && has_dragged(bench, *pressed_, pointer))
      begin_transform(bench, {.drag_from = std::exchange(pressed_, std::nullopt)});
  }

  void release(Workbench& /*bench*/, const Pointer& /*pointer*/) override { pressed_.reset(); }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (!pointer) return;
    if (const auto dot = pointer->shift ? std::nullopt : dot_under(bench, *pointer)) {
      sketch_place(position_of(bench, *dot), Sketch::Shape::filled, marks);
    } else if (const auto place = place_under(bench, *pointer)) {
      sketch_place(*place, Sketch::Shape::closed, marks);
    }
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: add a dot|Drag: move a dot|Shift+click: add over another|Page Up, Page Down: "
           "depth|Esc: done";
  }

 private:
  std::optional<Pointer> pressed_;
};

class CursorTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (const auto place = target(bench, pointer))
      bench.run(Invocation("cursor").with("at", *place));
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (const auto place = pointer ? target(bench, *pointer) : std::nullopt)
      sketch_place(*place, Sketch::Shape::closed, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: put the cursor on a dot or the grid|Esc: done";
  }

 private:
  static std::optional<Vec3> target(Workbench& bench, const Pointer& pointer) {
    const auto dot = dot_under(bench, pointer);
    return dot ? position_of(bench, *dot) : place_under(bench, pointer);
  }
};

}  // namespace

std::unique_ptr<Tool> make_dot_tool() { return std::make_unique<DotTool>(); }
std::unique_ptr<Tool> make_cursor_tool() { return std::make_unique<CursorTool>(); }

}  // namespace ved
