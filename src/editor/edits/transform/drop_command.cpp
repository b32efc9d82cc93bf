#include "editor/edits/groups.hpp"
#include "editor/edits/objects/instancing.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/transform/transforming.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/drop.hpp"
#include "ved/ops/parts.hpp"

namespace ved::edits {
namespace {

/// Objects whose boxes touch, as a trunk and its crown do, stay together. The lowest come first, so
/// that others can land on them.
std::vector<Body> falling_bodies(const Edit& edit) {
  const std::vector<Body> apart = bodies_in_scope(edit);
  std::vector<Bounds> boxes;
  boxes.reserve(apart.size());
  for (const Body& body : apart) boxes.push_back(body.box);
  const std::vector<std::size_t> groups = ops::touching_groups(boxes);
  std::vector<Body> bodies(apart.size());
  for (std::size_t i = 0; i < apart.size(); ++i) {
    Body& body = bodies[edit.args.flag("each") ? i : groups[i]];
    std::ranges::copy(apart[i].objects, std::back_inserter(body.objects));
    body.box.add(boxes[i]);
  }
  for (Body& body : bodies) std::ranges::sort(body.objects);
  std::erase_if(bodies, [](const Body& body) { return body.box.empty(); });
  std::ranges::stable_sort(bodies, {}, [](const Body& body) { return body.box.min.y; });
  return bodies;
}

Mesh falling_mesh(const Workspace& work, const Contents& contents, const Body& body) {
  MeshBuilder all;
  for (const ObjectId id : body.objects) {
    const Part part = part_of(work, id);
    all.append(part.is_whole() ? contents.own_mesh_of(id)
                               : ops::extract(part.mesh(), part.dots(), part.polygons()));
  }
  return all.finish();
}

/// What is shown of an object, without what has yet to fall.
Mesh ground_in(const Workspace& work, const Contents& contents, ObjectId id, bool falls) {
  Object object = work.scene.objects[id];
  if (object.hidden || (falls && takes_whole_objects(work))) return {};
  if (object.instance) object.mesh = contents.own_mesh_of(id);
  if (falls)
    ops::set_visibility(object.mesh, ops::polygons_at(object.mesh, part_of(work, id).dots()),
                        Visibility::hidden);
  Mesh mesh = baked_mesh(object);
  const Polygons hidden = ids_where<PolygonId>(
      mesh.polygon_count(), [&](PolygonId polygon) { return mesh.styles[polygon].hidden(); });
  if (!hidden.empty()) ops::erase_polygons(mesh, hidden, ops::Orphans::keep);
  return mesh;
}

void drop_selection(Edit& edit) {
  Workspace& work = edit.work;
  const auto landing = edit.args.flag("sink") ? ops::Landing::sink : ops::Landing::touch;
  const Contents contents(work.scene);
  Moves moves;
  std::vector<Mesh> grounds;
  std::vector<Bounds> boxes;
  for (const ObjectId id : work.scene.object_ids())
    boxes.push_back(bounds(
        grounds.emplace_back(ground_in(work, contents, id, work.selection.parts.contains(id)))));

  for (const Body& body : falling_bodies(edit)) {
    stop_if_canceled(edit.progress);
    Bounds column = body.box;
    column.min.y = -max_coordinate;
    column.max.y = max_coordinate;
    MeshBuilder ground;
    for (const ObjectId id : work.scene.object_ids()) {
      if (overlap(boxes[id], column)) ground.append(grounds[id]);
    }
    const double distance = ops::fall_distance(falling_mesh(work, contents, body), ground.finish(),
                                               landing, edit.progress)
                                .value_or(body.box.min.y);
    const ops::Transform fall{.offset = {0, -distance, 0}};
    transform_together(edit, body.objects, fall, moves);
    for (const ObjectId id : body.objects) {
      grounds[id] = ground_in(work, contents, id, false);
      if (std::as_const(work).scene.objects[id].instance)
        ops::transform(grounds[id], ops::all_dots(grounds[id]), fall);
      boxes[id] = bounds(grounds[id]);
    }
  }
  leave_instances_behind(work, moves);
}

}  // namespace

void add_drop_command(CommandTable& table) {
  table.push_back(taking_children(
      {.id = "drop",
       .label = "Drop",
       .help = "Lets the selection fall until it rests on what is below, or else on y = 0. What is "
               "stuck in the ground rises.",
       .menu = "Modify/Transform",
       .keys = {"Shift+G"},
       .parameters =
           {flag("sink", "no",
                 "Whether to go on until all of its base is down, as a tree's on a slope."),
            flag("each", "no", "Whether objects that touch fall apart.")},
       .traits = {.copying = Copying::places},
       .obstacle = needs_selection,
       .edit = drop_selection}));
}

}  // namespace ved::edits
