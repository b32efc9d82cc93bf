#include <set>

#include "workbench/tools/aiming.hpp"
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
    sketch_hover(bench.stage.posed().scene, element, marks);
  }
}

void take_color(Workbench& bench, const Pointer& pointer) {
  const auto polygon = polygon_under(bench, pointer);
  if (!polygon) fail("there is no polygon here");
  const Scene& scene = bench.work().scene;
  const ColorIndex color = scene.objects[polygon->object].mesh.styles[polygon->element].color;
  bench.run(Invocation("color.use").with("index", static_cast<int>(scene.palette.wrap(color))));
}

/// One stroke paints one object, and is one undo step.
class PaintStroke : public Tool {
 public:
  explicit PaintStroke(const Pointer& start) : last_(start) {}

  void move(Workbench& bench, const Pointer& pointer) override {
    // A quick hand skips pixels, and the polygons between must be painted too.
    const std::size_t painted = polygons_.size();
    const int steps =
        1 + static_cast<int>(std::min(glm::distance(last_.pixel, pointer.pixel) / 3, 200.0));
    for (int step = 1; step <= steps; ++step) {
      const auto polygon = polygon_under(
          bench, {last_.view, glm::mix(last_.pixel, pointer.pixel, 1.0 * step / steps)});
      if (polygon && !object_.valid()) object_ = polygon->object;
      if (polygon && polygon->object == object_) polygons_.insert(polygon->element);
    }
    last_.pixel = pointer.pixel;
    if (polygons_.size() > painted) bench.preview.show({invocation(bench)});
  }

  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    bench.tools.end_gesture();
    if (!polygons_.empty()) bench.run(invocation(bench));
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    if (key.name == "Escape") bench.tools.end_gesture();
    return true;
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Release: done|Esc: cancel";
  }

 private:
  Invocation invocation(const Workbench& bench) const {
    return Invocation("paint")
        .with("ids", Numbers(polygons_.begin(), polygons_.end()))
        .with("index", static_cast<int>(bench.work().color))
        .with("object", static_cast<int>(object_));
  }

  Pointer last_;
  ObjectId object_;
  std::set<PolygonId> polygons_;
};

class PaintTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (pointer.ctrl) return take_color(bench, pointer);
    auto stroke = std::make_unique<PaintStroke>(pointer);
    stroke->move(bench, pointer);
    bench.tools.begin_gesture(std::move(stroke));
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
    bench.tools.use(ToolKind::paint);
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    sketch_polygon_under(bench, view, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: take a polygon's color, to paint with|Esc: done";
  }
};

}  // namespace

std::unique_ptr<Tool> make_paint_tool() { return std::make_unique<PaintTool>(); }
std::unique_ptr<Tool> make_eyedropper_tool() { return std::make_unique<EyedropperTool>(); }

}  // namespace ved
