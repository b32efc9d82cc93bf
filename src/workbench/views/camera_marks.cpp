#include "workbench/views/camera_marks.hpp"

namespace ved {
namespace {

constexpr Rgb camera_mark_color = Rgb::from_hex(0xf0d060);
constexpr double camera_mark_length = 34;  ///< In the interface's units.

std::vector<CameraView> marked_cameras(const Workbench& bench, ViewId view) {
  constexpr std::size_t most_marked = 100;
  if (view == ViewId::main && bench.viewfinder.camera()) return {};
  const Scene& scene = bench.shown().scene;
  std::vector<CameraView> cameras;
  for (const ObjectId id : cameras_in(scene)) {
    if (!scene.objects[id].hidden && cameras.size() < most_marked)
      cameras.push_back(camera_view(scene, id, bench.playback.moment()));
  }
  return cameras;
}

/// A point of the picture at the open end of a camera's mark. Its top edge is at y = 1.
Vec3 on_camera_mark(const CameraView& camera, const Camera& seen_by, double scale, const Vec2& at) {
  const Vec3 corner = unit_or_zero({4.0 / 3, 1, camera.focal_length(2)});
  const double length = 1.2 * camera_mark_length * scale / seen_by.pixels_per_unit(camera.eye);
  return camera.eye + camera.axes * Vec3(at.x * corner.x, at.y * corner.y, -corner.z) * length;
}

void sketch_camera(const CameraView& camera, double scale, Pixel color, Sketch& marks) {
  const auto point = [&](double x, double y) {
    return on_camera_mark(camera, marks.camera, scale, {x, y});
  };
  const std::array corners{point(-1, -1), point(1, -1), point(1, 1), point(-1, 1)};
  marks.loop(corners, color);
  for (const Vec3& corner : corners) marks.line(camera.eye, corner, color);
  marks.loop(std::array{point(-0.5, 1.15), point(0.5, 1.15), point(0, 1.8)}, color);
  marks.dot(camera.eye, 4, color);
}

void sketch_flight(const Scene& scene, ObjectId id, ClipId clip, Sketch& marks) {
  constexpr int steps = 160;
  const Track<Vec3>& moves = scene.objects[id].rig.motion_in(clip).move;
  const auto eye_at = [&](double time) { return camera_view(scene, id, {clip, time}).eye; };
  Vec3 last = eye_at(0);
  for (int step = 1; step <= steps; ++step) {
    const Vec3 next = eye_at(scene.clips[clip].seconds * step / steps);
    marks.line(std::exchange(last, next), next, to_pixel(camera_mark_color, 170));
  }
  if (moves.size() > steps) return;
  for (const Key<Vec3>& key : moves) marks.dot(eye_at(key.time), 3, to_pixel(camera_mark_color));
}

/// The angle of view is vertical, so only the sides of a picture depend on its shape.
void sketch_picture_edges(Sketch& marks) {
  const Vec2 size(marks.camera.size.width, marks.camera.size.height);
  for (const auto& [ratio, name] : {std::pair(4.0 / 3, "4:3"), std::pair(16.0 / 9, "16:9")}) {
    const double margin = (size.x - size.y * ratio) / 2;
    if (margin <= 0) continue;
    for (const double x : {margin, size.x - margin})
      marks.strokes.push_back({{{x, 0}, {x, size.y}}, to_pixel(camera_mark_color, 150), 1});
    marks.labels.push_back({{size.x - margin, size.y - 4}, name, to_pixel(camera_mark_color)});
  }
}

}  // namespace

void sketch_cameras(const Workbench& bench, ViewId view, Sketch& marks) {
  if (view == ViewId::main && bench.viewfinder.camera()) return sketch_picture_edges(marks);
  const Workspace& work = bench.shown();
  for (const CameraView& camera : marked_cameras(bench, view)) {
    const bool is_selected = work.selection.parts.contains(camera.object);
    if (is_selected && !work.moment.at_rest())
      sketch_flight(work.scene, camera.object, work.moment.clip, marks);
    if (is_selected) marks.line(camera.eye, camera.target(), to_pixel(highlight_color, 110), 1);
    sketch_camera(camera, bench.views.pixel_scale,
                  is_selected ? highlight_pixel : to_pixel(camera_mark_color), marks);
  }
}

ObjectId camera_under(const Workbench& bench, const Pointer& pointer) {
  const Camera seen_by = bench.views.camera(pointer.view);
  const double scale = bench.views.pixel_scale;
  for (const CameraView& camera : marked_cameras(bench, pointer.view)) {
    const Vec3 middle = (camera.eye + on_camera_mark(camera, seen_by, scale, Vec2(0))) / 2.0;
    const std::optional<Vec2> pixel = seen_by.project(middle);
    if (pixel && glm::distance(*pixel, pointer.pixel) < 0.65 * camera_mark_length * scale)
      return camera.object;
  }
  return {};
}

}  // namespace ved
