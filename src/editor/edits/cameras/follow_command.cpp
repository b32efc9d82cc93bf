// Following a path sets ordinary keys, one at each of its dots. Their times go with the distance
// along the path, so the speed is even. Every exporter and machine can play the result.
#include "editor/edits/animation/keys.hpp"
#include "editor/edits/cameras/cameras.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/staging.hpp"
#include "ved/ops/path.hpp"

namespace ved::edits {
namespace {

/// The selected edges, or else the object's lines, or else the outline of its only face.
ops::Edges edges_to_follow(const Workspace& work, ObjectId id) {
  if (work.selection.mode != SelectMode::objects && work.selection.parts.contains(id)) {
    ops::Edges edges = selected_edges(work.scene, work.selection, id);
    if (!edges.empty()) return edges;
  }
  const Mesh& mesh = work.scene.objects[id].mesh;
  ops::Edges edges;
  for (const PolygonId polygon : mesh.polygon_ids()) {
    const std::span<const DotId> corners = mesh.polygon(polygon);
    if (corners.size() != 2 && mesh.polygon_count() > 1) continue;
    for (std::size_t i = 0; i < corners.size(); ++i)
      edges.push_back(Edge::between(corners[i], corners[(i + 1) % corners.size()]));
  }
  return ops::sorted(std::move(edges));
}

/// In the scene. A closed path ends with its first point again.
Points points_to_follow(const Workspace& work, ObjectId id, const Vec3& near) {
  const Object object = evaluated_scene(work.scene, work.moment).objects[id];
  const ops::Path path = ops::path_along(object.mesh, edges_to_follow(work, id));
  Points points;
  for (const DotId dot : path.dots)
    points.push_back(evaluated_point(object, object.mesh.dots[dot], first_occurrence));
  const auto remoteness = [&](const Vec3& point) { return glm::distance(point, near); };
  if (path.closed) {
    std::ranges::rotate(points, std::ranges::min_element(points, {}, remoteness));
    points.push_back(points.front());
  } else if (remoteness(points.back()) < remoteness(points.front())) {
    std::ranges::reverse(points);
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2) fail("the path has no length");
  return points;
}

/// Halfway between the lines that meet at a point.
Vec3 heading_at(const Points& points, std::size_t i) {
  const std::size_t last = points.size() - 1;
  const bool is_closed = points.front() == points.back();
  const Vec3& before = points[i > 0 ? i - 1 : is_closed ? last - 1 : 0];
  const Vec3& after = points[i < last ? i + 1 : is_closed ? 1 : last];
  const Vec3 arriving = unit_or_zero(points[i] - before);
  const Vec3 heading = unit_or_zero(arriving + unit_or_zero(after - points[i]));
  return heading == Vec3(0) ? arriving : heading;
}

void follow_path(Edit& edit) {
  Workspace& work = edit.work;
  const Arguments& args = edit.args;
  const ObjectId camera = chosen_camera(edit);
  const ObjectId path = other_object(edit, "path", camera);
  if (!path.valid()) fail("select the lines that the camera is to follow");
  const ClipId clip = work.moment.clip;
  const double seconds = work.scene.clips[clip].seconds;
  const double from = args.number("from");
  const double to = args.has("to") ? args.number("to") : seconds;
  if (from >= to || to > seconds)
    fail("from must come before to, and both within the clip's {} s", brief_text(seconds));

  Points points = points_to_follow(work, path, camera_view(work.scene, camera, {clip, from}).eye);
  if (args.flag("reverse")) std::ranges::reverse(points);
  std::vector<double> covered{0};
  for (std::size_t i = 1; i < points.size(); ++i)
    covered.push_back(covered.back() + glm::distance(points[i - 1], points[i]));

  Motion& motion = work.scene.objects[camera].rig.motions[clip];
  for (Track<Vec3>* track : {&motion.move, &motion.turn}) {
    std::erase_if(track->edit(),
                  [&](const Key<Vec3>& key) { return key.time >= from && key.time <= to; });
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    report(edit.progress, 1.0 * i / points.size());
    key_camera(work.scene, camera, {clip, std::lerp(from, to, covered[i] / covered.back())},
               points[i] + Vec3(0, args.number("height"), 0), axes_facing(-heading_at(points, i)));
  }

  const Mesh& mesh = std::as_const(work).scene.objects[path].mesh;
  const auto is_face = [&](PolygonId id) { return mesh.is_face(id); };
  if (mesh.polygon_count() > 1 && !ids_where<PolygonId>(mesh.polygon_count(), is_face).empty())
    return;
  work.scene.objects[path].hidden = true;
  work.selection = {};
  work.selection.add_object(work.active = camera);
  edit.notes.push_back(fmt::format("{} is now hidden, so that the camera does not see it",
                                   work.scene.objects[path].name));
}

}  // namespace

void add_follow_command(CommandTable& table) {
  constexpr Range times{0, max_clip_seconds};
  table.push_back(
      {.id = "camera.follow",
       .label = "Follow the selected lines",
       .help =
           "Sets keys that take a camera along lines or edges, at an even speed and on a smooth "
           "curve. It starts at the nearer end, and looks ahead unless it aims at something.",
       .menu = "Animate/Camera",
       .parameters = {defaulted(ParameterType::number, "height", "0", "How far above the path."),
                      flag("reverse", "no", "Whether to go the other way."),
                      defaulted(ParameterType::number, "from", "0", "When it starts, in seconds.",
                                times),
                      optional(ParameterType::number, "to",
                               "When it arrives, if not at the clip's end.", times),
                      optional(ParameterType::integer, "path",
                               "The number of the object with the lines, if not the selected one.",
                               {0, max_objects - 1}),
                      camera_parameter()},
       .obstacle = needs_camera_and_clip,
       .edit = follow_path});
}

}  // namespace ved::edits
