#include <algorithm>

#include "ved/editor/limbs.hpp"
#include "ved/geometry/turning.hpp"
#include "workbench/tools/drag_gesture.hpp"
#include "workbench/tools/figure_aiming.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

/// Gathers the places that the brush passes over.
struct WeightBrushStroke {
  std::optional<Invocation> operator()(Workbench& bench, const Pointer& pointer) {
    for (const Pointer& on_the_way : pointers_between(std::exchange(last, pointer), pointer)) {
      const auto hit = bench.stage.picker(on_the_way.view).polygon_near(on_the_way.pixel, 0);
      if (hit && (points.empty() || glm::distance(points.back(), hit->point) > radius / 4))
        points.push_back(without_noise(hit->point));
    }
    if (points.empty()) return std::nullopt;
    return Invocation(paint).with("points", points).with("radius", radius);
  }

  Invocation paint;
  double radius = 1;
  Pointer last;
  Points points;
};

class WeightTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    const ObjectId joint = selected_joint(bench.work());
    if (!joint.valid() || pointer.ctrl) return choose_joint(bench, pointer);
    const Vec3 middle = carrier_under(bench, pointer).value_or(Grip()).point;
    const double radius = radius_ * bench.views.pixel_scale /
                          bench.views.camera(pointer.view).pixels_per_unit(middle);
    Invocation paint = Invocation("skin.paint")
                           .with("joint", static_cast<int>(joint))
                           .with("amount", pointer.shift ? -0.5 : 0.5);
    DragGesture::begin(bench, WeightBrushStroke{std::move(paint), radius, pointer});
  }

  bool key(Workbench& /*bench*/, const KeyPress& key) override {
    if (key.name != "Page Up" && key.name != "Page Down") return false;
    radius_ = std::clamp(radius_ * (key.name == "Page Up" ? 1.25 : 0.8), 4.0, 400.0);
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (pointer && selected_joint(bench.work()).valid())
      marks.discs.push_back({pointer->pixel, radius_, hover_pixel, Sketch::Shape::closed});
  }

  std::string hint(const Workbench& bench) const override {
    const ObjectId joint = selected_joint(bench.work());
    if (!joint.valid()) return "Click: a joint or a limb, to see its weights|Esc: done";
    return "Drag: add weight|Shift+drag: take away|Ctrl+click: another joint|Page Up, Page Down: "
           "size|Esc: done";
  }

 private:
  static void choose_joint(Workbench& bench, const Pointer& pointer) {
    std::optional<Grip> grip = joint_under(bench, pointer);
    if (!grip) grip = carrier_under(bench, pointer);
    if (!grip) return;
    if (!bench.work().scene.objects[grip->part].rig.is_joint)
      fail("that follows no joint; Animate > Skeleton can add some");
    select_object(bench, grip->part);
  }

  double radius_ = 30;  ///< In the interface's units.
};

}  // namespace

std::unique_ptr<Tool> make_weight_tool() { return std::make_unique<WeightTool>(); }

}  // namespace ved
