#include "ved/model/measure.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/tools/gesture.hpp"
#include "workbench/tools/gizmo.hpp"
#include "workbench/tools/snapping.hpp"

namespace ved {
namespace {

constexpr Pixel cutter_pixel = to_pixel(Rgb::from_hex(0xffd23c), 170);

Mesh cutter_of(const Workbench& bench, const Invocation& cut) {
  return cut.command->traits.cutter(bench.editor().before_last(), cut.args);
}

class CutterGesture : public Gesture {
 public:
  CutterGesture(Workbench& bench, const Pointer& from, const Constraint& held, const Vec3& center)
      : Gesture(bench, from),
        first_(*bench.editor().adjustable()),
        held_(held),
        frame_{bench.tools.axes(), center} {}

  void sketch(Workbench& /*bench*/, ViewId /*view*/, Sketch& marks) override {
    marks.wires(cutter_, cutter_pixel);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return fmt::format("Move the cutter by {}|Type: amount|{}",
                       typed_.empty() ? brief_text(shift_) : typed_ + "_", endings());
  }

 private:
  std::optional<Invocation> invocation(Workbench& bench) override {
    shift_ = held_.way(bench.views.camera(view_), frame_, from_->pixel, to_->pixel);
    for (int i = 0; i < 3; ++i)
      shift_[i] = parse_number(typed_).value_or(snapped(shift_[i], mouse_step(bench, *to_))) *
                  held_.mask()[i];
    return Invocation(first_).with("by", first_.args.vector("by") + frame_.linear * shift_);
  }

  void preview(Workbench& bench, const Invocation& invocation) override {
    cutter_ = cutter_of(bench, invocation);
    bench.preview.show({invocation, Basis::before_last});
  }

  void commit(Workbench& bench, Invocation invocation) override {
    bench.adjust(std::move(invocation));
  }

  Invocation first_;
  Constraint held_;
  Affine frame_;
  Vec3 shift_{0};
  Mesh cutter_;
};

class CutterHandles : public Handles {
 public:
  bool grab(Workbench& bench, const Pointer& pointer) override {
    const Gizmo gizmo = gizmo_in(bench, pointer.view);
    const Gizmo::Handle* handle = gizmo.handle_at(pointer.pixel);
    if (handle == nullptr) return false;
    const Constraint facing{
        dominant_axis(bench.views.camera(pointer.view).backward() * bench.tools.axes()), true};
    Gesture::begin(bench, std::make_unique<CutterGesture>(
                              bench, pointer, handle->constraint.value_or(facing), center_));
    return true;
  }

  bool sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const Gizmo gizmo = gizmo_in(bench, view);
    marks.wires(cutter_, cutter_pixel);
    return gizmo.sketch(pointer_in(bench, view), marks);
  }

 private:
  Gizmo gizmo_in(Workbench& bench, ViewId view) {
    if (std::exchange(version_, bench.stage.version()) != bench.stage.version()) {
      const Invocation* last = bench.editor().adjustable();
      cutter_ = last != nullptr && last->command->traits.cutter != nullptr ? cutter_of(bench, *last)
                                                                           : Mesh();
      center_ = bounds(cutter_).center();
    }
    return cutter_.dots.empty() ? Gizmo() : Gizmo(bench, view, TransformKind::move, center_);
  }

  std::optional<std::uint64_t> version_;
  Mesh cutter_;
  Vec3 center_{0};
};

}  // namespace

std::unique_ptr<Handles> make_cutter_handles() { return std::make_unique<CutterHandles>(); }

}  // namespace ved
