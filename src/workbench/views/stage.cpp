#include "ved/editor/limbs.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/workbench/grid.hpp"
#include "ved/workbench/workbench.hpp"
#include "workbench/tools/figure_aiming.hpp"
#include "workbench/views/camera_marks.hpp"
#include "workbench/views/pose_marks.hpp"

namespace ved {
namespace {

void sketch_cursor(const Vec3& cursor, double scale, Sketch& marks) {
  const auto pixel = marks.camera.project(cursor);
  if (!pixel) return;
  constexpr Pixel ink = to_pixel(Rgb::from_hex(0xffb030));
  marks.discs.push_back({*pixel, 7, ink, Sketch::Shape::closed});
  for (const Vec2 way : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
    marks.strokes.push_back({{*pixel + way * (4 * scale), *pixel + way * (13 * scale)}, ink});
  }
}

/// With no polygon selected, the current one is the last one made.
void sketch_current_polygon(const Workspace& work, Sketch& marks) {
  if (!work.active.valid() ||
      (work.selection.mode == SelectMode::polygons && !work.selection.empty()))
    return;
  const Mesh& mesh = work.scene.objects[work.active].mesh;
  if (mesh.polygon_count() == 0) return;
  marks.on_both_sides(work.scene.objects[work.active], [&] {
    marks.polygon(mesh, mesh.polygon(PolygonId(mesh.polygon_count() - 1)), highlight_pixel,
                  to_pixel(highlight_color, 130));
  });
}

void sketch_axes(double scale, Sketch& marks) {
  const Vec2 middle(36 * scale, marks.camera.size.height - 34 * scale);
  for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
    const Vec3 seen = marks.camera.rotation * unit_vector(axis);
    if (std::abs(seen.z) > 0.98) continue;
    const Vec2 way = Vec2(seen.x, -seen.y) * scale;
    marks.strokes.push_back({{middle, middle + way * 18.0}, to_pixel(axis_color(axis)), 2});
    marks.labels.push_back({middle + way * 26.0 + Vec2(-9, 11) * scale,
                            std::string(name_of(axis_names, axis)), to_pixel(axis_color(axis))});
  }
}

}  // namespace

bool Stage::draws_on_floor(ViewId view) const {
  const ToolKind tool = bench_.tools.kind();
  return (tool == ToolKind::rectangle || tool == ToolKind::circle) &&
         std::abs(bench_.views.camera(view).backward().y) > 0.2;
}

Plane Stage::drawing_plane(ViewId view) {
  const Camera camera = bench_.views.camera(view);
  if (!draws_on_floor(view)) return {bench_.work().cursor, nearest_axes(camera).backward};
  const Bounds box = scene_bounds();
  return {Vec3(0, box.empty() ? 0 : box.min.y, 0), Vec3(0, camera.backward().y < 0 ? -1 : 1, 0)};
}

Plane Stage::grid_plane(ViewId view) {
  const Camera camera = bench_.views.camera(view);
  const Vec3 facing = nearest_axes(camera).backward;
  const bool is_flat = camera.projection == Projection::orthographic && side_seen(camera);
  if (draws(bench_.tools.kind()) && !is_flat) {
    // Just behind, so that it stays off the faces drawn in it.
    const Plane plane = drawing_plane(view);
    return {plane.point - plane.normal * (camera.distance / 1000), plane.normal};
  }

  // Otherwise it is a backdrop or a floor, and must not run across the model.
  const Vec3 normal = side_seen(camera) ? facing : Vec3(0, camera.backward().y < 0 ? -1 : 1, 0);
  const Bounds box = scene_bounds();
  if (box.empty()) return {Vec3(0), normal};
  const double behind = std::min(glm::dot(box.min, normal), glm::dot(box.max, normal));
  return {normal * (behind - camera.distance / 1000), normal};
}

RenderOptions Stage::render_options(ViewId view) {
  const Options& on = bench_.options();
  const Selection& selection = marked();
  const bool picking_dots =
      bench_.tools.kind() == ToolKind::polygon || bench_.tools.kind() == ToolKind::dot;
  const bool wants_all_dots = on.dots || on.dot_numbers || picking_dots;
  const bool selecting_dots = selection.mode == SelectMode::dots && selects(bench_.tools.kind()) &&
                              !bench_.playback.playing();
  Overlay overlay{.selection = selection,
                  .dim_back_faces = on.back_faces,
                  .edges = on.edges,
                  .dots = wants_all_dots || selecting_dots,
                  .covered_dots = picking_dots || on.select_through,
                  .crowded_dots = wants_all_dots,
                  .normals = on.normals,
                  .scale = bench_.views.pixel_scale};
  if (on.grid && (view != ViewId::main || !bench_.viewfinder.camera())) {
    overlay.guides =
        grid_guides(bench_.views.camera(view), {grid_plane(view), bench_.views.shown_step(view)});
  }
  // Transparent, for reference images to show through.
  RenderOptions options{.mode = bench_.views.mode,
                        .sort = on.painter ? SortMode::painter : SortMode::depth,
                        .shading = on.shading,
                        .background = to_pixel({}, 0),
                        .keep_polygons = true,
                        .overlay = std::move(overlay)};
  if (!shows_studio_look()) {
    studio_.rest();
    return options;
  }
  const Camera camera = bench_.views.camera(view);
  options.sun = camera.rotation * posed().scene.look.toward_sun();
  if (view == ViewId::main) {
    options.underlay =
        studio_.picture_of(posed().scene, camera, bench_.prompts, 2 * bench_.timeouts.for_preview);
  }
  return options;
}

bool Stage::shows_studio_look() const {
  return bench_.options().studio && bench_.options().shading &&
         bench_.views.mode == DrawMode::solid && !joint_on_show().valid();
}

ObjectId Stage::joint_on_show() const {
  return bench_.tools.kind() == ToolKind::weights ? selected_joint(bench_.shown()) : ObjectId();
}

Stage::CacheKey Stage::cache_key() const {
  return {version(), bench_.playback.moment(), joint_on_show()};
}

const Workspace& Stage::posed() {
  const Workspace& shown = bench_.shown();
  const Moment moment = bench_.playback.moment();
  if (moment.at_rest() && !joint_on_show().valid() &&
      !shown.census.has_instances(shown.scene.objects)) {
    posed_ = {};
    return shown;
  }
  if (posed_.first != cache_key()) {
    posed_ = {cache_key(), shown};
    posed_.second.scene = evaluated_scene(shown.scene, moment);
    posed_.second.moment = moment;
    if (const ObjectId joint = joint_on_show(); joint.valid())
      posed_.second.scene = with_weights_as_colors(std::move(posed_.second.scene), joint);
  }
  return posed_.second;
}

const PreparedScene& Stage::prepared() {
  if (shown_key_ != cache_key()) bench_.views.show(posed().scene);
  shown_key_ = cache_key();
  return bench_.views.prepared();
}

const Frame& Stage::frame(ViewId view) {
  prepared();
  std::map<ViewId, RenderOptions> wanted;
  for (const ViewId shown : all_views) {
    if (shown == view || bench_.options().four_views) wanted.emplace(shown, render_options(shown));
  }
  bench_.views.draw(wanted);
  return bench_.views.frame(view);
}

Sketch Stage::sketch(ViewId view) {
  Sketch marks{bench_.views.camera(view)};
  const double scale = bench_.views.pixel_scale;
  if (bench_.options().polygon_highlight) sketch_current_polygon(posed(), marks);
  if (bench_.options().dot_numbers || bench_.tools.kind() == ToolKind::polygon) {
    const Reach reach = bench_.tools.kind() == ToolKind::polygon || bench_.options().select_through
                            ? Reach::through
                            : Reach::visible;
    for (const ScreenDot& dot : picker(view).spread_dots(26 * scale, reach)) {
      marks.labels.push_back(
          {dot.pixel, std::to_string(dot.dot.element), to_pixel(Rgb::from_hex(0xffffff))});
    }
  }
  marks.wires(bench_.prompts.doomed, to_pixel(doomed_color), to_pixel(doomed_color, 28));
  sketch_soft_selection(marks);
  sketch_onion_skins(marks);
  const ToolKind tool = bench_.tools.kind();
  if ((bench_.timeline_shown && !bench_.playback.playing()) || tool == ToolKind::pivot ||
      tool == ToolKind::joints || tool == ToolKind::weights)
    sketch_pivots(posed(), marks);
  sketch_cameras(bench_, view, marks);
  if (view == ViewId::main && bench_.viewfinder.camera() && bench_.playback.playing()) return marks;
  sketch_cursor(bench_.work().cursor, scale, marks);
  sketch_axes(scale, marks);
  bench_.tools.sketch(view, marks);
  return marks;
}

void Stage::poll(Deadline deadline) {
  bench_.prompts.poll(onion_skins_, "draw the onion skins", deadline);
  bench_.prompts.poll(followers_, "mark the soft selection", deadline);
  studio_.poll(bench_.prompts);
}

void Stage::sketch_onion_skins(Sketch& marks) {
  if (!bench_.options().onion_skins || posed().moment.at_rest() || bench_.playback.playing())
    return;
  if (std::exchange(onion_key_, cache_key()) != cache_key()) {
    onion_skins_.result.reset();
    onion_skins_.start([work = bench_.shown(), moment = posed().moment](Progress& progress) {
      return neighboring_poses(work, moment, progress);
    });
    poll(deadline_in(bench_.timeouts.for_preview));
  }
  if (!onion_skins_.result) return;
  marks.wires((*onion_skins_.result)[0], to_pixel(Rgb::from_hex(0xff9040), 110));
  marks.wires((*onion_skins_.result)[1], to_pixel(Rgb::from_hex(0x50b0ff), 110));
}

void Stage::find_followers(double radius) {
  const Softness wanted{scene_version(), bench_.work().selection, radius};
  if (std::exchange(softness_, wanted) == wanted) return;
  followers_.result.reset();
  followers_.start([work = bench_.work(), radius](Progress& progress) {
    FollowersByObject followers;
    for (const auto& [id, picked] : work.selection.parts)
      followers[id] =
          ops::followers_of(work.scene.objects[id].mesh,
                            selected_dots(work.scene, work.selection, id), radius, &progress);
    return followers;
  });
  poll(deadline_in(bench_.timeouts.for_preview));
}

void Stage::sketch_soft_selection(Sketch& marks) {
  const Workspace& work = bench_.work();
  const double radius = bench_.tools.soft_radius();
  if (radius == 0 || work.selection.empty()) return;
  find_followers(radius);
  const FollowersByObject none;
  constexpr Rgb warm = Rgb::from_hex(0xffb030);
  constexpr std::size_t most_marked = 1500;
  const Scene& shown = posed().scene;
  for (const auto& [id, followers] : followers_.result ? *followers_.result : none) {
    // Another tool's preview may have renumbered the dots.
    if (id >= shown.objects.size() ||
        !shown.objects[id].mesh.corners.same_as(work.scene.objects[id].mesh.corners))
      continue;
    const Object& object = shown.objects[id];
    for (std::size_t i = 0; i < followers.dots.size();
         i += followers.dots.size() / most_marked + 1) {
      if (followers.dots[i] >= object.mesh.dot_count()) break;
      const Vec3 place = object.mesh.dots[followers.dots[i]];
      const double size = 1.5 + 2.5 * followers.shares[i];
      marks.on_both_sides(object, [&] { marks.dot(place, size, to_pixel(warm)); });
    }
  }
  const Vec3 center = bench_.tools.center_point();
  const double reach = radius + glm::length(selection_bounds().size()) / 2;
  Points ring;
  for (int degrees = 0; degrees < 360; degrees += 5)
    ring.push_back(center + Vec3(cos_sin(degrees) * reach, 0) * marks.camera.rotation);
  marks.loop(ring, to_pixel(warm, 200), 1);
  marks.label(ring[9], "soft " + brief_text(radius), to_pixel(warm));
}

const Counts& Stage::counts() {
  if (counts_.first != version()) counts_ = {version(), baked_counts(bench_.shown().scene)};
  return counts_.second;
}

const Bounds& Stage::selection_bounds() {
  const Workspace& shown = posed();
  if (selection_bounds_.first != cache_key())
    selection_bounds_ = {cache_key(), selected_bounds(shown.scene, marked())};
  return selection_bounds_.second;
}

const Selection& Stage::marked() {
  const Workspace& shown = bench_.shown();
  if (shown.selection.mode != SelectMode::objects) return shown.selection;
  if (marked_.first != version())
    marked_ = {version(), with_descendants(shown.scene, shown.selection)};
  return marked_.second;
}

Picker Stage::picker(ViewId view) { return {bench_.views.prepared(), frame(view)}; }

Bounds Stage::scene_bounds() { return scene_bounds_.of(bench_.work().scene); }

std::uint64_t Stage::version() const {
  return versions_before_ + bench_.editor().version() + bench_.preview.version();
}

std::uint64_t Stage::scene_version() const {
  return versions_before_ + static_cast<std::uint64_t>(bench_.editor().history().revision());
}

Stage::Stage(Workbench& bench) : bench_(bench) {}

}  // namespace ved
