#include "workbench/tools/gizmo.hpp"

#include "ved/workbench/grid.hpp"

namespace ved {
namespace {

class GizmoHandles : public Handles {
 public:
  explicit GizmoHandles(TransformKind kind) : kind_(kind) {}

  bool grab(Workbench& bench, const Pointer& pointer) override {
    const Gizmo gizmo = gizmo_in(bench, pointer.view);
    const Gizmo::Handle* handle = gizmo.handle_at(pointer.pixel);
    if (handle != nullptr) begin_transform(bench, {kind_, handle->constraint, pointer});
    return handle != nullptr;
  }

  bool sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    return gizmo_in(bench, view).sketch(pointer_in(bench, view), marks);
  }

 private:
  Gizmo gizmo_in(Workbench& bench, ViewId view) const {
    if (bench.work().selection.empty()) return {};
    return {bench, view, kind_,
            kind_ == TransformKind::move ? bench.tools.center_point() : bench.tools.pivot_point()};
  }

  TransformKind kind_;
};

}  // namespace

std::unique_ptr<Handles> make_gizmo(TransformKind kind) {
  return std::make_unique<GizmoHandles>(kind);
}

Gizmo::Gizmo(Workbench& bench, ViewId view, TransformKind kind, const Vec3& middle)
    : kind_(kind), scale_(bench.views.pixel_scale) {
  const Camera camera = bench.views.camera(view);
  const Mat3 axes = bench.tools.axes();
  const double arm = handle_length * scale_ / camera.pixels_per_unit(middle);
  const auto add = [&](std::optional<Constraint> constraint, const std::vector<Vec3>& offsets) {
    Handle handle{constraint};
    for (const Vec3& offset : offsets) {
      const auto pixel = camera.project(middle + offset * arm);
      if (!pixel) return;
      handle.path.push_back(*pixel);
    }
    handles_.push_back(std::move(handle));
  };

  if (kind != TransformKind::rotate) add(std::nullopt, {Vec3(0)});
  for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
    const Vec3 along = axes[index_of(axis)];
    const Vec3 u = axes[(index_of(axis) + 1) % 3];
    const Vec3 v = glm::cross(along, u);
    const double facing = std::abs(glm::dot(along, unit_or_zero(camera.toward_eye(middle))));
    if (kind == TransformKind::rotate) {
      std::vector<Vec3> ring;
      for (int degrees = 0; degrees <= 360; degrees += 6)
        ring.push_back(u * cos_sin(degrees).x + v * cos_sin(degrees).y);
      if (facing > 0.1) add(Constraint{axis}, ring);
      continue;
    }
    if (facing < 0.95) add(Constraint{axis}, {along * 0.2, along});
    if (facing > 0.3)
      add(Constraint{axis, true},
          {(u + v) * 0.3, u * 0.46 + v * 0.3, (u + v) * 0.46, u * 0.3 + v * 0.46});
  }
}

const Gizmo::Handle* Gizmo::handle_at(const Vec2& pixel) const {
  const Handle* best = nullptr;
  double nearest = 8 * scale_;
  for (const Handle& handle : handles_) {
    if (const double distance = distance_to_path(pixel, handle.path); distance < nearest) {
      nearest = distance;
      best = &handle;
    }
  }
  return best;
}

bool Gizmo::sketch(const std::optional<Pointer>& pointer, Sketch& marks) const {
  const Handle* hovered = pointer ? handle_at(pointer->pixel) : nullptr;
  constexpr Rgb white = Rgb::from_hex(0xffffff);
  for (const Handle& handle : handles_) {
    const bool lit = &handle == hovered;
    if (!handle.constraint) {
      marks.discs.push_back({handle.path[0], 8, to_pixel(white),
                             lit ? Sketch::Shape::filled : Sketch::Shape::closed});
      continue;
    }
    const Rgb color = lit ? white : axis_color(handle.constraint->axis);
    if (handle.constraint->across) {
      marks.strokes.push_back({handle.path, to_pixel(color, 130), 0, Sketch::Shape::filled});
      marks.strokes.push_back({handle.path, to_pixel(color), 1, Sketch::Shape::closed});
      continue;
    }
    if (kind_ == TransformKind::move) {
      marks.arrow(handle.path[0], handle.path[1], to_pixel(color), scale_);
      continue;
    }
    marks.strokes.push_back({handle.path, to_pixel({}, 130), 4.5});
    marks.strokes.push_back({handle.path, to_pixel(color), 2.5});
    if (kind_ == TransformKind::scale)
      marks.discs.push_back({handle.path.back(), 6, to_pixel(color)});
  }
  return hovered != nullptr;
}

}  // namespace ved
