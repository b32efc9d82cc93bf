#include <set>

#include "workbench/tools/aiming.hpp"
#include "workbench/tools/drag_gesture.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

std::optional<PolygonRef> polygon_under(Workbench& bench, const Pointer& pointer) {
  return bench.stage.picker(pointer.view).polygon_near(pointer.pixel, aiming_radius(bench) / 2);
}

void sketch_polygon_under(Workbench& bench, ViewId view, Sketch& marks) {
  const auto pointer = pointer_in(bench, view);
  if (const auto polygon = pointer ? polygon_under(bench, *pointer) : std::nullopt) {
    Selection element;
    element.set(polygon->object, std::vector{polygon->element});
    sketch_hover(bench.stage.posed().scene, element, marks, HoverExtent::piece);
  }
}

/// One stroke paints one object, and is one undo step.
class PaintStroke {
 public:
  explicit PaintStroke(const Pointer& start) : last_(start) {}

  std::optional<Invocation> operator()(Workbench& bench, const Pointer& pointer) {
    for (const Pointer& on_the_way : pointers_between(std::exchange(last_, pointer), pointer)) {
      const auto polygon = polygon_under(bench, on_the_way);
      if (polygon && !object_.valid()) object_ = polygon->object;
      if (polygon && polygon->object == object_) polygons_.insert(stored_polygon(bench, *polygon));
    }
    if (polygons_.empty()) return std::nullopt;
    return Invocation("paint")
        .with("ids", Numbers(polygons_.begin(), polygons_.end()))
        .with("index", static_cast<int>(bench.work().color))
        .with("object", static_cast<int>(object_));
  }

 private:
  static PolygonId stored_polygon(const Workbench& bench, PolygonRef polygon) {
    Selection one;
    one.set(polygon.object, std::vector{polygon.element});
    return as_stored(bench, one).parts.begin()->second.polygons[0];
  }

  Pointer last_;
  ObjectId object_;
  std::set<PolygonId> polygons_;
};

class PaintTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (pointer.ctrl) return take_color(bench, pointer);
    DragGesture::begin(bench, PaintStroke(pointer));
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    sketch_polygon_under(bench, view, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click or drag: paint with the palette's current color|Ctrl+click: take a color|Esc: "
           "done";
  }
};

class EyedropperTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    take_color(bench, pointer);
    bench.tools.use(bench.tools.brush());
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    sketch_polygon_under(bench, view, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: take a polygon's color, to paint with|Esc: done";
  }
};

}  // namespace

void take_color(Workbench& bench, const Pointer& pointer) {
  const auto polygon = polygon_under(bench, pointer);
  if (!polygon) fail("there is no polygon here");
  const Scene& scene = bench.stage.posed().scene;
  const ColorIndex color = scene.objects[polygon->object].mesh.styles[polygon->element].color;
  bench.run(Invocation("color.use").with("index", static_cast<int>(scene.palette.wrap(color))));
}

std::unique_ptr<Tool> make_paint_tool() { return std::make_unique<PaintTool>(); }
std::unique_ptr<Tool> make_eyedropper_tool() { return std::make_unique<EyedropperTool>(); }

}  // namespace ved
