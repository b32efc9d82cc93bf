#include "workbench/tools/snapping.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

class KnifeTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (pointer.double_click && points_.size() > 1) return cut(bench);
    pressed_ = pointer;
    add_point(bench, pointer);
  }

  /// A drag is a whole stroke.
  void release(Workbench& bench, const Pointer& pointer) override {
    const std::optional<Pointer> from = std::exchange(pressed_, std::nullopt);
    if (!from || points_.size() != 1 || !has_dragged(bench, *from, pointer)) return;
    add_point(bench, pointer);
    cut(bench);
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    if (points_.empty()) return false;
    if (key.name == "Enter") {
      cut(bench);
    } else if (key.name == "Backspace") {
      points_.pop_back();
    } else {
      *this = {};
      return key.name == "Escape";
    }
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    const auto spot = pointer ? aim(bench, *pointer) : std::nullopt;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      marks.dot(points_[i], 4, highlight_pixel);
      if (i > 0) marks.line(points_[i - 1], points_[i], highlight_pixel, 2);
    }
    if (spot && !points_.empty()) marks.line(points_.back(), spot->point, hover_pixel);
    if (spot) sketch_spot(*spot, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return points_.empty() ? "Click or drag: cut from point to point|Ctrl: no snapping|Esc: done"
                           : "Click: the next point|Enter or double-click: cut|Backspace: take "
                             "back|Esc: cancel";
  }

 private:
  static std::optional<Spot> aim(Workbench& bench, const Pointer& pointer) {
    const Camera camera = bench.views.camera(pointer.view);
    return spot_under(bench, pointer, {}, Plane{camera.target, camera.backward()});
  }

  void add_point(Workbench& bench, const Pointer& pointer) {
    const auto spot = aim(bench, pointer);
    if (!spot || (!points_.empty() && spot->point == points_.back())) return;
    if (points_.empty()) object_ = {};
    if (!object_.valid()) {
      object_ = spot->object;
      to_source_ = object_.valid() ? source_map(bench, object_, spot->occurrence) : Affine();
    }
    points_.push_back(spot->point);
    view_ = pointer.view;
    if (points_.size() > 3 && points_.back() == points_.front()) cut(bench);
  }

  void cut(Workbench& bench) {
    Bounds box;
    for (const Vec3& point : points_) box.add(point);
    const Vec3 look =
        -unit_or_zero(to_source_.linear * bench.views.camera(view_).toward_eye(box.center()));
    for (Vec3& point : points_) point = to_source_(point);
    Invocation knife =
        Invocation("knife").with("points", std::exchange(points_, {})).with("look", look + 0.0);
    if (object_.valid()) knife.args.values["object"] = static_cast<int>(object_);
    bench.run(std::move(knife));
  }

  Points points_;
  ObjectId object_;
  Affine to_source_;
  ViewId view_ = ViewId::main;
  std::optional<Pointer> pressed_;
};

}  // namespace

std::unique_ptr<Tool> make_knife_tool() { return std::make_unique<KnifeTool>(); }

}  // namespace ved
