#include <numbers>

#include "ved/base/portable_math.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/tools/snapping.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

/// The line starts on the model, or else on the plane through the view's target, and cuts straight
/// into the screen.
class CutTool : public Tool {
 public:
  void press(Workbench& /*bench*/, const Pointer& pointer) override { from_ = to_ = pointer; }

  void move(Workbench& /*bench*/, const Pointer& pointer) override {
    if (from_) to_ = pointer;
  }

  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    if (!from_) return;
    const auto line = drawn_line(bench);
    const Camera camera = bench.views.camera(from_->view);
    from_.reset();
    if (!line) fail("drag a line across the model to cut it");
    // Seen straight on, a cut along the view's axis is square with the model.
    const Vec3 depth = side_seen(camera) ? camera.backward() : camera.toward_eye(line->origin);
    bench.run(Invocation("cut")
                  .with("point", line->origin)
                  .with("normal", unit_or_zero(glm::cross(depth, line->direction))));
  }

  bool key(Workbench& /*bench*/, const KeyPress& key) override {
    return key.name == "Escape" && std::exchange(from_, std::nullopt);
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    if (const auto line = from_ && from_->view == view ? drawn_line(bench) : std::nullopt) {
      const Vec3 reach = line->direction * (marks.camera.distance * 4);
      marks.line(line->origin - reach, line->origin + reach, highlight_pixel, 2);
      marks.dot(line->origin, 4, hover_pixel);
    } else if (const auto pointer = pointer_in(bench, view); pointer && !from_) {
      marks.dot(start_point(bench, *pointer), 4, hover_pixel, Sketch::Shape::closed);
    }
  }

  std::string hint(const Workbench& bench) const override {
    return fmt::format("Drag: cut {} along a line|Ctrl: no snapping|Esc: {}",
                       bench.work().selection.empty() ? "the model" : "the selection",
                       from_ ? "cancel" : "done");
  }

 private:
  static Vec3 start_point(Workbench& bench, const Pointer& pointer) {
    const Camera camera = bench.views.camera(pointer.view);
    const SnapModes modes{bench.options().snap_dots, bench.options().snap_edges, true,
                          selection_reach(bench)};
    const auto spot = spot_under(bench, pointer, modes, Plane{camera.target, camera.backward()});
    return spot ? spot->point : camera.target;
  }

  std::optional<Ray> drawn_line(Workbench& bench) const {
    if (!has_dragged(bench, *from_, to_)) return std::nullopt;
    const Camera camera = bench.views.camera(from_->view);
    const Vec2 drag = to_.pixel - from_->pixel;
    const double degrees = portable::atan2(-drag.y, drag.x) * 180 / std::numbers::pi;
    const Vec2 way = cos_sin(snapped(degrees, bench.options().snap_angle && !to_.ctrl ? 15 : 0.1));
    return Ray{start_point(bench, *from_), camera.right() * way.x + camera.up() * way.y};
  }

  std::optional<Pointer> from_;
  Pointer to_;
};

}  // namespace

std::unique_ptr<Tool> make_cut_tool() { return std::make_unique<CutTool>(); }

}  // namespace ved
