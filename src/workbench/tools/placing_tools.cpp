#include "ved/geometry/turning.hpp"
#include "workbench/tools/figure_aiming.hpp"
#include "workbench/tools/snapping.hpp"
#include "workbench/tools/tools.hpp"
#include "workbench/tools/transform_gesture.hpp"

namespace ved {
namespace {

class DotTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    const auto spot = aim(bench, pointer);
    if (!spot) return;
    if (spot->on == Spot::On::dot) {
      Selection one;
      one.set(spot->object, std::vector{spot->dot});
      select(bench, one, Combine::replace);
      bench.tools.set_picked_occurrence(spot->occurrence);
      pressed_ = pointer;
      return;
    }
    select(bench, {}, Combine::replace);
    bench.run(Invocation("cursor").with("at", spot->point));
    Invocation add = Invocation("dot.add").with("at", spot->point);
    if (spot->object.valid()) {
      // It belongs to what it lies on, and to the stored half of that.
      const Object& object = bench.work().scene.objects[spot->object];
      const Affine to_source = source_map(bench, spot->object, spot->occurrence);
      add.args.values["at"] = occurrence_map(object, spot->occurrence)(to_source(spot->point));
      add.args.values["object"] = static_cast<int>(spot->object);
    }
    bench.run(std::move(add));
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (pressed_ && has_dragged(bench, *pressed_, pointer))
      begin_transform(bench, {.drag_from = std::exchange(pressed_, std::nullopt)});
  }

  void release(Workbench& /*bench*/, const Pointer& /*pointer*/) override { pressed_.reset(); }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (const auto spot = pointer ? aim(bench, *pointer) : std::nullopt) sketch_spot(*spot, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: add a dot|Drag: move a dot|Shift+click: on the grid, past the model|Page Up, "
           "Page Down: "
           "depth|Esc: done";
  }

 private:
  static std::optional<Spot> aim(Workbench& bench, const Pointer& pointer) {
    if (pointer.shift)
      return spot_on_plane(bench, pointer, bench.stage.drawing_plane(pointer.view));
    return spot_under(bench, pointer, {.reach = Reach::through});
  }

  std::optional<Pointer> pressed_;
};

/// Puts the cursor, or an object's pivot, where the user clicks.
class PointTool : public Tool {
 public:
  using Place = void (*)(Workbench&, const Spot&);
  enum class Depth { surface, middle };
  PointTool(const char* what, Place place, Depth depth)
      : what_(what), place_(place), depth_(depth) {}

  void press(Workbench& bench, const Pointer& pointer) override {
    if (const auto spot = aim(bench, pointer)) place_(bench, *spot);
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (const auto spot = pointer ? aim(bench, *pointer) : std::nullopt) sketch_spot(*spot, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return fmt::format("Click: put {} on the model or the grid|Ctrl: no snapping|Esc: done", what_);
  }

 private:
  std::optional<Spot> aim(Workbench& bench, const Pointer& pointer) {
    std::optional<Spot> spot = spot_under(bench, pointer, {.reach = selection_reach(bench)});
    if (depth_ == Depth::surface || !spot ||
        (spot->on != Spot::On::face && spot->on != Spot::On::edge))
      return spot;
    const Vec3 middle =
        probe_.middle_under(bench, pointer, LimbProbe::Way::into_face).value_or(spot->point);
    spot->point =
        without_noise(spot->point + spot->normal * glm::dot(middle - spot->point, spot->normal));
    return spot;
  }

  const char* what_;
  Place place_;
  Depth depth_;
  LimbProbe probe_;
};

void place_cursor(Workbench& bench, const Spot& spot) {
  bench.run(Invocation("cursor").with("at", spot.point));
  const bool has_face = spot.object.valid() && spot.normal != Vec3(0);
  bench.footings.note_cursor(
      {spot.point, has_face ? std::optional(spot.normal) : std::nullopt, spot.object});
}

void place_pivot(Workbench& bench, const Spot& spot) {
  Invocation place = Invocation("object.pivot").with("at", spot.point);
  if (bench.work().selection.empty() && spot.object.valid())
    place.args.values["object"] = static_cast<int>(spot.object);
  bench.run(std::move(place));
}

}  // namespace

std::unique_ptr<Tool> make_pivot_tool() {
  return std::make_unique<PointTool>("the object's pivot", place_pivot, PointTool::Depth::middle);
}
std::unique_ptr<Tool> make_dot_tool() { return std::make_unique<DotTool>(); }
std::unique_ptr<Tool> make_cursor_tool() {
  return std::make_unique<PointTool>("the cursor", place_cursor, PointTool::Depth::surface);
}

}  // namespace ved
