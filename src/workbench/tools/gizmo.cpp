#include "workbench/tools/gizmo.hpp"

#include <algorithm>

#include "ved/workbench/grid.hpp"

namespace ved {
namespace {

constexpr double arm_length = 80;

double distance_to_path(const Vec2& pixel, const std::vector<Vec2>& path) {
  double nearest = glm::distance(pixel, path[0]);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 along = path[i] - path[i - 1];
    const double share =
        glm::dot(pixel - path[i - 1], along) / std::max(glm::dot(along, along), 1e-9);
    nearest =
        std::min(nearest, glm::distance(pixel, path[i - 1] + along * std::clamp(share, 0.0, 1.0)));
  }
  return nearest;
}

}  // namespace

Gizmo::Gizmo(Workbench& bench, ViewId view, TransformKind kind)
    : kind_(kind), scale_(bench.views.pixel_scale) {
  if (bench.work().selection.empty()) return;
  const Camera camera = bench.views.camera(view);
  const Vec3 middle = kind == TransformKind::move ? bench.stage.selection_bounds().center()
                                                  : bench.tools.pivot_point();
  const double arm = arm_length * scale_ / camera.pixels_per_unit(middle);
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
    const Vec3 along = unit_vector(axis);
    const Vec3 u(along.z, along.x, along.y);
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

void Gizmo::sketch(const Handle* hovered, Sketch& marks) const {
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
    marks.strokes.push_back({handle.path, to_pixel({}, 130), 4.5});
    marks.strokes.push_back({handle.path, to_pixel(color), 2.5});
    const Vec2 tip = handle.path.back();
    if (kind_ == TransformKind::scale) marks.discs.push_back({tip, 6, to_pixel(color)});
    if (kind_ != TransformKind::move) continue;
    const Vec2 way = glm::normalize(tip - handle.path[0]) * scale_;
    const Vec2 side(-way.y * 6, way.x * 6);
    const std::vector<Vec2> head{tip + way * 7.0, tip - way * 8.0 + side, tip - way * 8.0 - side};
    marks.strokes.push_back({head, to_pixel(color), 0, Sketch::Shape::filled});
    marks.strokes.push_back({head, to_pixel(color), 1, Sketch::Shape::closed});
  }
}

}  // namespace ved
