#include "workbench/tools/transform_gesture.hpp"

#include <numbers>

#include "ved/base/portable_math.hpp"
#include "ved/model/instances.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/tools/gesture.hpp"
#include "workbench/tools/snapping.hpp"

namespace ved {
namespace {

/// The middle of the box's side that meets a surface. On any slope that is its bottom.
Vec3 base_against(const Bounds& box, const Vec3& normal) {
  const bool stands = normal.y > 0.3 || normal == Vec3(0);
  const int axis = index_of(stands ? Axis::y : dominant_axis(normal));
  Vec3 base = box.center();
  base[axis] = normal[axis] < 0 ? box.max[axis] : box.min[axis];
  return base;
}

class TransformGesture : public Gesture {
 public:
  TransformGesture(Workbench& bench, const TransformStart& start)
      : Gesture(bench, start.drag_from),
        kind_(start.kind),
        constraint_(start.constraint),
        grabbed_(start.grabbed),
        holds_copy_(start.holds_copy),
        onto_faces_(bench.options().snap_faces),
        axes_(bench.tools.axes()),
        anchor_(kind_ == TransformKind::move ? grabbed_.value_or(bench.tools.center_point())
                                             : bench.tools.pivot_point()) {
    const Vec3 half = bench.stage.selection_bounds().size() / 2.0;
    box_ = bench.stage.selection_bounds();
    if (bench.tools.image())
      box_ = {bench.tools.center_point() - half, bench.tools.center_point() + half};
  }

  void sketch(Workbench& /*bench*/, ViewId view, Sketch& marks) override {
    for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
      if (!constraint_ || constraint_->mask()[index_of(axis)] == 0) continue;
      const Vec3 reach = axes_[index_of(axis)] * (marks.camera.distance * 4);
      marks.line(anchor_ - reach, anchor_ + reach, to_pixel(axis_color(axis)));
    }
    const auto pivot = marks.camera.project(anchor_);
    if (kind_ != TransformKind::move && view == view_ && pivot && to_)
      marks.strokes.push_back({{*pivot, to_->pixel}, hover_pixel, 1});
    if (snapped_to_) marks.dot(snapped_to_->point, 9, hover_pixel, Sketch::Shape::closed);
  }

  std::string hint(const Workbench& bench) const override {
    constexpr std::array<std::string_view, 3> verbs{"Move", "Rotate", "Scale"};
    const std::string held = !constraint_
                                 ? ""
                                 : fmt::format(" {} {}", constraint_->across ? "across" : "on",
                                               name_of(axis_names, constraint_->axis));
    const char* surfaces = onto_faces_ ? "F: off surfaces|" : "F: onto surfaces|";
    return fmt::format("{}{} by {}|X Y Z: axis|Type: amount|{}{}", name_of(verbs, kind_), held,
                       typed_.empty() ? amount_text_ : typed_ + "_",
                       bench.tools.soft_radius() > 0  ? "Wheel: radius|"
                       : kind_ == TransformKind::move ? surfaces
                                                      : "",
                       endings(holds_copy_ ? "leave the copy in place" : "cancel"));
  }

 private:
  void take_key(Workbench& /*bench*/, const KeyPress& key) override {
    if (const auto axis = parse_name<Axis>(axis_names, key.name)) {
      const Constraint wanted{*axis, key.shift && kind_ != TransformKind::rotate};
      constraint_ = constraint_ == wanted ? std::nullopt : std::optional(wanted);
    } else if (key.name == "F" && kind_ == TransformKind::move) {
      onto_faces_ = !onto_faces_;
    }
  }

  bool gives_way_to(const Command& command) const override {
    return !dragging_ && command.traits.grabs;
  }

  bool count(Workbench& bench, int notches) override {
    const double radius = bench.tools.soft_radius();
    if (radius == 0) return false;
    const double step = std::max(snapped(radius / 8, bench.views.grid_step), bench.views.grid_step);
    bench.tools.set_soft_radius(std::max(radius + notches * step, bench.views.grid_step));
    return true;
  }

  std::optional<Invocation> invocation(Workbench& bench) override {
    const std::optional<double> typed = parse_number(typed_);
    if (kind_ == TransformKind::move) {
      const Vec3 by = typed ? axes_ * (constraint_.value_or(Constraint()).mask() * *typed)
                            : pointer_shift(bench);
      amount_text_ = brief_text(by * axes_);
      return softened(bench, Invocation("move").with("by", stored_motion(bench, by)));
    }
    Invocation change = kind_ == TransformKind::rotate
                            ? rotation(bench, typed ? *typed : pointer_angle(bench))
                            : scaling(bench, typed ? *typed : pointer_ratio(bench));
    const Pivot pivot = bench.tools.pivot;
    const std::optional<Affine> image = bench.tools.image();
    if (image && (pivot == Pivot::cursor || pivot == Pivot::origin))
      change.args.values["about"] = inverse_of(*image).value_or(Affine())(anchor_);
    change.args.values["pivot"] = std::string(name_of(pivot_names, pivot));
    return softened(bench, std::move(change));
  }

  Vec3 turning_axis(const Workbench& bench) const {
    return constraint_ ? axes_[index_of(constraint_->axis)] : bench.views.camera(view_).backward();
  }

  Invocation rotation(const Workbench& bench, double degrees) {
    amount_text_ = fmt::format("{:g}°", degrees);
    // A mirror image turns the other way round.
    const std::optional<Affine> image = bench.tools.image();
    Vec3 axis = turning_axis(bench);
    if (image) axis = unit_or_zero(stored_motion(bench, axis)) * (mirrors(*image) ? -1.0 : 1.0);
    if (glm::abs(axis) == unit_vector(dominant_axis(axis)))
      return Invocation("rotate").with("by", axis * degrees + 0.0);
    return Invocation("rotate").with("axis", axis).with("angle", degrees);
  }

  Invocation scaling(const Workbench& bench, double ratio) {
    amount_text_ = fmt::format("{:g}", ratio);
    const Vec3 free = constraint_ ? constraint_->mask() : Vec3(1);
    Invocation scale = Invocation("scale").with("by", free * ratio + (1.0 - free));
    if (constraint_ && axes_ != Mat3(1))
      scale.args.values["axes"] =
          xyz_degrees(axes_facing(unit_or_zero(stored_motion(bench, axes_[2]))));
    if (const Vec3 x = unit_or_zero(stored_motion(bench, {1, 0, 0}));
        constraint_ && axes_ == Mat3(1) && std::abs(x.x) != 1) {
      // It was picked in an instance that is turned.
      const Vec3 z = unit_or_zero(glm::cross(x, stored_motion(bench, {0, 1, 0})));
      scale.args.values["axes"] = xyz_degrees(Mat3(x, glm::cross(z, x), z));
    }
    return scale;
  }

  Vec3 pointer_shift(Workbench& bench) {
    if (!from_ || from_->pixel == to_->pixel) return Vec3(0);
    const Camera camera = bench.views.camera(view_);
    const Vec3 facing = axes_ == Mat3(1) ? nearest_axes(camera).backward : Vec3(0, 0, 1);
    const Constraint held = constraint_.value_or(Constraint{dominant_axis(facing), true});
    snapped_to_ = snap_scene_.spot_under(bench, *to_, onto_faces_);
    if (snapped_to_) {
      const Vec3 shift =
          snapped_to_->point - grabbed_.value_or(base_against(box_, snapped_to_->normal));
      return constraint_ ? axes_ * (shift * axes_ * held.mask()) : shift;
    }
    // One dot lands on the grid. More keep their places between its lines.
    const Selection& selection = bench.work().selection;
    const bool one_dot = selection.mode == SelectMode::dots && selection.size() == 1;
    const Vec3 base = one_dot && axes_ == Mat3(1) ? anchor_ : Vec3(0);
    Vec3 shift = held.way(camera, {axes_, anchor_}, from_->pixel, to_->pixel);
    for (int i = 0; i < 3; ++i)
      shift[i] = snapped(base[i] + shift[i], mouse_step(bench, *to_)) - base[i];
    return axes_ * (shift * held.mask());
  }

  /// It counts on past a half turn, for a wheel's key.
  double pointer_angle(const Workbench& bench) {
    const Camera camera = bench.views.camera(view_);
    const auto pivot = camera.project(anchor_);
    if (!from_ || !pivot) return 0;
    const Vec2 start = from_->pixel - *pivot;
    const Vec2 end = to_->pixel - *pivot;
    const double degrees =
        portable::atan2(start.y * end.x - start.x * end.y, glm::dot(start, end)) * 180 /
        std::numbers::pi;
    swept_ += std::remainder(degrees - swept_, 360.0);
    const bool faces_viewer = glm::dot(turning_axis(bench), camera.toward_eye(anchor_)) >= 0;
    return snapped(faces_viewer ? swept_ : -swept_,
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
  std::optional<Vec3> grabbed_;
  bool holds_copy_;
  bool onto_faces_;  ///< F changes it for this move alone.
  Mat3 axes_;
  Vec3 anchor_;
  Bounds box_;
  double swept_ = 0;
  std::string amount_text_ = "_";
  std::optional<Spot> snapped_to_;
};

}  // namespace

Vec3 Constraint::way(const Camera& camera, const Affine& frame, const Vec2& from,
                     const Vec2& to) const {
  const Ray line{frame.offset, frame.linear[index_of(axis)]};
  if (!across) return mask() * travel_along(camera, line, from, to);
  const auto start = point_under(camera, from, {line.origin, line.direction});
  const auto end = point_under(camera, to, {line.origin, line.direction});
  return start && end ? (*end - *start) * frame.linear : Vec3(0);
}

Vec3 stored_motion(const Workbench& bench, const Vec3& seen) {
  const std::optional<Affine> image = bench.tools.image();
  return (image ? inverse_of(*image).value_or(Affine()).linear * seen : seen) + 0.0;
}

Invocation softened(const Workbench& bench, Invocation transform) {
  if (const double radius = bench.tools.soft_radius(); radius > 0)
    transform.args.values["soft"] = radius;
  return transform;
}

void begin_transform(Workbench& bench, const TransformStart& start) {
  if (bench.work().selection.empty()) fail("nothing is selected");
  bench.playback.stop();
  Gesture::begin(bench, std::make_unique<TransformGesture>(bench, start));
}

}  // namespace ved
