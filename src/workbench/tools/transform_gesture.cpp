#include "workbench/tools/transform_gesture.hpp"

#include <numbers>

#include "ved/workbench/grid.hpp"
#include "workbench/tools/aiming.hpp"

namespace ved {
namespace {

/// The model as it was before the gesture, so that what moves does not snap to itself.
struct StillModel {
  PreparedScene scene;
  Frame frame;
};

class TransformGesture : public Tool {
 public:
  TransformGesture(Workbench& bench, const TransformStart& start)
      : kind_(start.kind),
        constraint_(start.constraint),
        dragging_(start.drag_from.has_value()),
        from_(dragging_ ? start.drag_from : bench.tools.pointer()),
        to_(from_),
        view_(from_ ? from_->view : bench.views.active),
        anchor_(kind_ == TransformKind::move
                    ? start.grabbed.value_or(bench.stage.selection_bounds().center())
                    : bench.tools.pivot_point()) {}

  void move(Workbench& bench, const Pointer& pointer) override {
    if (!from_) view_ = pointer.view;
    if (pointer.view != view_) return;
    if (!from_) from_ = pointer;
    to_ = pointer;
    show(bench);
  }

  void press(Workbench& bench, const Pointer& /*pointer*/) override { finish(bench); }

  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    if (dragging_) finish(bench);
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    if (key.name == "Escape" || key.ctrl) {
      // Ctrl+Z has only this to undo. Any other shortcut goes on to its command.
      bench.tools.end_gesture();
      return !key.ctrl || key.name == "Z";
    }
    if (key.name == "Enter") {
      finish(bench);
    } else {
      take_key(key);
      show(bench);
    }
    return true;
  }

  void sketch(Workbench& /*bench*/, ViewId view, Sketch& marks) override {
    for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
      if (!constraint_ || constraint_->mask()[index_of(axis)] == 0) continue;
      const Vec3 reach = unit_vector(axis) * (marks.camera.distance * 4);
      marks.line(anchor_ - reach, anchor_ + reach, to_pixel(axis_color(axis)));
    }
    const auto pivot = marks.camera.project(anchor_);
    if (kind_ != TransformKind::move && view == view_ && pivot && to_)
      marks.strokes.push_back({{*pivot, to_->pixel}, hover_pixel, 1});
    if (snapped_to_) marks.dot(*snapped_to_, 9, hover_pixel, Sketch::Shape::closed);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    constexpr std::array<std::string_view, 3> verbs{"Move", "Rotate", "Scale"};
    const std::string held = !constraint_
                                 ? ""
                                 : fmt::format(" {} {}", constraint_->across ? "across" : "on",
                                               name_of(axis_names, constraint_->axis));
    return fmt::format("{}{} by {}|X Y Z: axis|Type: amount|Ctrl: no snapping|{}: done|Esc: cancel",
                       name_of(verbs, kind_), held, typed_.empty() ? amount_text_ : typed_ + "_",
                       dragging_ ? "Release" : "Enter or click");
  }

 private:
  void take_key(const KeyPress& key) {
    if (const auto axis = parse_name<Axis>(axis_names, key.name)) {
      const Constraint wanted{*axis, key.shift && kind_ != TransformKind::rotate};
      constraint_ = constraint_ == wanted ? std::nullopt : std::optional(wanted);
    } else if (key.name == "Backspace") {
      if (!typed_.empty()) typed_.pop_back();
    } else if (key.typed == '-') {
      typed_ = typed_.starts_with('-') ? typed_.substr(1) : '-' + typed_;
    } else if (key.typed >= '0' && key.typed <= '9') {
      typed_ += key.typed;
    } else if ((key.typed == '.' || key.typed == ',') && typed_.find('.') == std::string::npos) {
      typed_ += '.';
    }
  }

  void show(Workbench& bench) {
    bench.prompts.message = {};
    bench.editor().preview(invocation(bench));
  }

  void finish(Workbench& bench) { bench.run(invocation(bench)); }

  Invocation invocation(Workbench& bench) {
    const std::optional<double> typed = parse_number(typed_);
    if (kind_ == TransformKind::move) {
      const Vec3 by =
          typed ? constraint_.value_or(Constraint()).mask() * *typed : pointer_shift(bench);
      amount_text_ = brief_text(by);
      return Invocation("move").with("by", by);
    }
    Invocation turned = kind_ == TransformKind::rotate
                            ? rotation(bench, typed ? *typed : pointer_angle(bench))
                            : scaling(typed ? *typed : pointer_ratio(bench));
    return std::move(turned).with("pivot", std::string(name_of(pivot_names, bench.tools.pivot)));
  }

  Vec3 turning_axis(const Workbench& bench) const {
    return constraint_ ? unit_vector(constraint_->axis) : bench.views.camera(view_).backward();
  }

  Invocation rotation(const Workbench& bench, double degrees) {
    amount_text_ = fmt::format("{:g}°", degrees);
    const Vec3 axis = turning_axis(bench);
    if (glm::abs(axis) == unit_vector(dominant_axis(axis)))
      return Invocation("rotate").with("by", axis * degrees);
    return Invocation("rotate").with("axis", axis).with("angle", degrees);
  }

  Invocation scaling(double ratio) {
    amount_text_ = fmt::format("{:g}", ratio);
    const Vec3 free = constraint_ ? constraint_->mask() : Vec3(1);
    return Invocation("scale").with("by", free * ratio + (1.0 - free));
  }

  std::optional<Vec3> snap_target(Workbench& bench) {
    if (!bench.options().snap_dots && !bench.options().snap_edges) return std::nullopt;
    const Camera camera = bench.views.camera(view_);
    if (!still_) still_ = StillModel{PreparedScene(bench.work().scene), Frame()};
    if (still_->frame.image.pixels.empty() || still_->frame.camera != camera)
      draw(still_->scene, camera, bench.stage.render_options(view_), still_->frame);
    return snap_to_model(bench, Picker(still_->scene, still_->frame), *to_);
  }

  Vec3 pointer_shift(Workbench& bench) {
    if (!from_ || from_->pixel == to_->pixel) return Vec3(0);
    const Camera camera = bench.views.camera(view_);
    const Constraint held =
        constraint_.value_or(Constraint{dominant_axis(nearest_axes(camera).backward), true});
    snapped_to_ = snap_target(bench);
    if (snapped_to_) return (*snapped_to_ - anchor_) * (constraint_ ? held.mask() : Vec3(1));

    // Along an axis, the pointer slides on the plane that holds the axis and faces the eye most.
    const Vec3 axis = unit_vector(held.axis);
    const Plane plane{anchor_,
                      held.across ? axis : unit_or_zero(camera.toward_eye(anchor_) * (1.0 - axis))};
    const auto start = point_under(camera, from_->pixel, plane);
    const auto end = point_under(camera, to_->pixel, plane);
    if (!start || !end) return Vec3(0);

    // One dot lands on the grid. More keep their places between its lines.
    const Selection& selection = bench.work().selection;
    const Vec3 base =
        selection.mode == SelectMode::dots && selection.size() == 1 ? anchor_ : Vec3(0);
    Vec3 shift = *end - *start;
    for (int i = 0; i < 3; ++i)
      shift[i] = snapped(base[i] + shift[i], mouse_step(bench, *to_)) - base[i];
    return shift * held.mask();
  }

  double pointer_angle(const Workbench& bench) const {
    const Camera camera = bench.views.camera(view_);
    const auto pivot = camera.project(anchor_);
    if (!from_ || !pivot) return 0;
    const Vec2 start = from_->pixel - *pivot;
    const Vec2 end = to_->pixel - *pivot;
    const double degrees = std::atan2(start.y * end.x - start.x * end.y, glm::dot(start, end)) *
                           180 / std::numbers::pi;
    const bool faces_viewer = glm::dot(turning_axis(bench), camera.toward_eye(anchor_)) >= 0;
    return snapped(faces_viewer ? degrees : -degrees,
                   bench.options().snap_angle && !to_->ctrl ? 15 : 0.5);
  }

  double pointer_ratio(const Workbench& bench) const {
    const auto pivot = bench.views.camera(view_).project(anchor_);
    if (!from_ || !pivot) return 1;
    // From very near the pivot, a pixel would change the size many times over.
    const double shortest_arm = 60 * bench.views.pixel_scale;
    Vec2 arm = from_->pixel - *pivot;
    if (glm::length(arm) < shortest_arm / 4) arm = Vec2(1, -1);
    const double ratio = 1 + glm::dot(to_->pixel - from_->pixel, glm::normalize(arm)) /
                                 std::max(glm::length(arm), shortest_arm);
    return snapped(ratio, bench.options().snap_grid && !to_->ctrl ? 0.05 : 0.01);
  }

  TransformKind kind_;
  std::optional<Constraint> constraint_;
  bool dragging_;
  std::optional<Pointer> from_;
  std::optional<Pointer> to_;
  ViewId view_;
  Vec3 anchor_;
  std::string typed_;
  std::string amount_text_ = "_";
  std::optional<Vec3> snapped_to_;
  std::optional<StillModel> still_;
};

}  // namespace

void begin_transform(Workbench& bench, const TransformStart& start) {
  if (bench.work().selection.empty()) fail("nothing is selected");
  bench.tools.begin_gesture(std::make_unique<TransformGesture>(bench, start));
  if (start.drag_from && bench.tools.pointer()) {
    const Pointer now = *bench.tools.pointer();
    bench.tools.pointer_left();
    bench.tools.move(now);
  }
}

}  // namespace ved
