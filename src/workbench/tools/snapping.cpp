#include "workbench/tools/snapping.hpp"

#include "ved/base/portable_math.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/ops/parts.hpp"
#include "ved/workbench/grid.hpp"

namespace ved {
namespace {

/// Two coordinates go to the grid, and the third keeps the point on the plane.
Vec3 snapped_on(const Plane& plane, Vec3 point, double step) {
  const int free = index_of(dominant_axis(plane.normal));
  for (int i = 0; i < 3; ++i) point[i] = i == free ? plane.point[i] : snapped(point[i], step);
  point[free] -= plane.distance_to(point) / plane.normal[free];
  return point;
}

Vec3 corner_seen(const Object& object, DotId dot, OccurrenceId occurrence) {
  return evaluated_point(object, object.mesh.dots[dot], occurrence);
}

Spot spot_on_face(const Scene& scene, const Hit<PolygonId>& hit, double step) {
  // A corner gives the plane exactly, where the ray's point has rounding in it.
  const Object& object = scene.objects[hit.object];
  const Vec3 corner = corner_seen(object, object.mesh.polygon(hit.element)[0], hit.occurrence);
  const bool holds_corner = std::abs(glm::dot(corner - hit.point, hit.normal)) < step * 1e-9;
  return {snapped_on({holds_corner ? corner : hit.point, hit.normal}, hit.point, step),
          hit.normal,
          Spot::On::face,
          hit.object,
          {},
          hit.occurrence};
}

Spot spot_on_edge(const Workbench& bench, const Object& object, const Hit<Edge>& hit,
                  const Pointer& pointer) {
  const Vec3 from = corner_seen(object, hit.element.a, hit.occurrence);
  const Vec3 along = corner_seen(object, hit.element.b, hit.occurrence) - from;
  const auto middle = bench.views.camera(pointer.view).project(from + along / 2.0);
  if (along == Vec3(0) || (middle && glm::distance(*middle, pointer.pixel) <= aiming_radius(bench)))
    return {from + along / 2.0, hit.normal, Spot::On::middle, hit.object, {}, hit.occurrence};
  const int axis = index_of(dominant_axis(along));
  const double mark = snapped(hit.point[axis], mouse_step(bench, pointer));
  const double share = (mark - from[axis]) / along[axis];
  if (share <= 0 || share >= 1)
    return {hit.point, hit.normal, Spot::On::edge, hit.object, {}, hit.occurrence};
  Vec3 point = from + along * share;
  point[axis] = mark;
  return {point, hit.normal, Spot::On::edge, hit.object, {}, hit.occurrence};
}

Scene without_selection(const Workspace& work) {
  Scene scene = evaluated_scene(work.scene, work.moment);
  const Selection going = with_descendants(work.scene, work.selection);
  for (const ObjectId id : scene.object_ids()) {
    if (going.mode != SelectMode::objects || std::as_const(scene).objects[id].copies.empty())
      continue;
    for (InstancedCopy& copy : scene.objects[id].copies.edit())
      copy.hidden |= going.parts.contains(copy.instance);
  }
  for (const auto& [id, picked] : going.parts) {
    Object& object = scene.objects[id];
    object.hidden = work.selection.mode == SelectMode::objects;
    if (!object.hidden)
      ops::set_visibility(object.mesh, selected_polygons(work.scene, work.selection, id),
                          Visibility::hidden);
  }
  return scene;
}

}  // namespace

double mouse_step(const Workbench& bench, const Pointer& pointer) {
  if (bench.options().snap_grid && !pointer.ctrl) return bench.views.shown_step(pointer.view);
  const Camera camera = bench.views.camera(pointer.view);
  return portable::pow(10.0, std::floor(portable::log10(4 * camera.distance / camera.focal)));
}

std::optional<Spot> spot_on_model(const Workbench& bench, const Scene& scene, const Picker& picker,
                                  const Pointer& pointer, const SnapModes& modes) {
  // Tighter than when selecting, to leave room for a point on the next grid line.
  const double radius = aiming_radius(bench) * 0.8;
  auto face = picker.polygon_near(pointer.pixel, 0);
  if (face && face->normal == Vec3(0)) face.reset();
  std::optional<Spot> spot;
  if (const auto dot = modes.dots && !pointer.ctrl
                           ? picker.dot_near(pointer.pixel, radius, modes.reach)
                           : std::nullopt) {
    spot = {dot->point, dot->normal, Spot::On::dot, dot->object, dot->element, dot->occurrence};
  } else if (const auto edge = modes.edges && !pointer.ctrl
                                   ? picker.edge_near(pointer.pixel, radius * 0.75, Reach::visible)
                                   : std::nullopt) {
    spot = spot_on_edge(bench, scene.objects[edge->object], *edge, pointer);
  } else if (face && modes.faces) {
    spot = spot_on_face(scene, *face, mouse_step(bench, pointer));
  }
  if (spot && face && face->object == spot->object) spot->normal = face->normal;
  return spot;
}

std::optional<Spot> spot_on_plane(const Workbench& bench, const Pointer& pointer,
                                  const Plane& plane) {
  const auto point = point_under(bench.views.camera(pointer.view), pointer.pixel, plane);
  if (!point) return std::nullopt;
  return Spot{snapped_on(plane, *point, mouse_step(bench, pointer)), plane.normal};
}

std::optional<Spot> spot_under(Workbench& bench, const Pointer& pointer, const SnapModes& modes,
                               const std::optional<Plane>& plane) {
  const auto spot = spot_on_model(bench, bench.stage.posed().scene,
                                  bench.stage.picker(pointer.view), pointer, modes);
  return spot ? spot
              : spot_on_plane(bench, pointer,
                              plane.value_or(bench.stage.drawing_plane(pointer.view)));
}

void sketch_spot(const Spot& spot, Sketch& marks) {
  constexpr std::array<std::string_view, 5> names{"", "face  ", "edge  ", "middle  ", "dot  "};
  const bool held = spot.on >= Spot::On::middle;
  marks.dot(spot.point, 5, hover_pixel, held ? Sketch::Shape::filled : Sketch::Shape::closed);
  marks.label(spot.point, std::string(name_of(names, spot.on)) + brief_text(spot.point),
              hover_pixel);
}

double travel_along(const Camera& camera, const Ray& line, const Vec2& from, const Vec2& to) {
  const Vec3 to_eye = unit_or_zero(camera.toward_eye(line.origin));
  const double facing = glm::dot(to_eye, line.direction);
  const double per_pixel = 1 / camera.pixels_per_unit(line.origin);
  if (std::abs(facing) > 0.95) return (from.y - to.y) * per_pixel * std::copysign(1.0, facing);
  // The pointer slides on the plane that holds the line and faces the eye most.
  const Plane plane{line.origin, glm::normalize(to_eye - line.direction * facing)};
  const auto start = point_under(camera, from, plane);
  const auto end = point_under(camera, to, plane);
  return start && end ? glm::dot(*end - *start, line.direction) : 0;
}

std::optional<Spot> SnapScene::spot_under(Workbench& bench, const Pointer& pointer, bool on_faces) {
  const Options& on = bench.options();
  if (pointer.ctrl || !(on.snap_dots || on.snap_edges || on_faces)) return std::nullopt;
  const Camera camera = bench.views.camera(pointer.view);
  if (!std::exchange(begun_, true)) {
    scene_.start([still = bench.stage.prepared(), work = bench.work()](Progress& progress) mutable {
      still.update(without_selection(work), &progress);
      return std::move(still);
    });
    scene_.poll(deadline_in(bench.timeouts.for_preview));
  }
  if (!scene_.result) return std::nullopt;
  const PreparedScene& still = *scene_.result;
  if (frame_.image.pixels.empty() || frame_.camera != camera) {
    RenderOptions options = bench.stage.render_options(pointer.view);
    options.overlay = Overlay{.dim_back_faces = on.back_faces};
    draw(still, camera, options, frame_);
  }
  return spot_on_model(bench, still.scene(), Picker(still, frame_), pointer,
                       {on.snap_dots, on.snap_edges, on_faces, selection_reach(bench)});
}

}  // namespace ved
