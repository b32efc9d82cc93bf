#include "editor/edits/transform/transforming.hpp"

#include "editor/edits/animation/rigs.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/objects/unique.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"

namespace ved::edits {
namespace {

/// The plane that a mirror becomes, if both halves still match across an axis.
std::optional<Mirror> carried(const Mirror& mirror, const ops::Transform& change) {
  const int old_axis = index_of(mirror.axis);
  const Axis axis = dominant_axis(change.matrix[old_axis]);
  for (int other = 0; other < 3; ++other) {
    if (other != index_of(axis) && change.matrix[old_axis][other] != 0) return std::nullopt;
    if (other != old_axis && change.matrix[other][index_of(axis)] != 0) return std::nullopt;
  }
  return Mirror{axis, change(unit_vector(mirror.axis) * mirror.at)[index_of(axis)]};
}

/// Puts dots that left the plane, or passed it, back on it. True if that stopped any.
bool hold_at_seam(Object& object, const SharedArray<Vec3>& before) {
  const Mirror& mirror = *object.mirror;
  const SharedArray<Vec3>& after = object.mesh.dots;
  const Dots strays = ids_where<DotId>(after.size(), [&](DotId dot) {
    return !mirror.holds(after[dot]) &&
           (mirror.holds(before[dot]) || mirror.separates(before[dot], after[dot]));
  });
  if (!strays.empty()) {
    const std::span<Vec3> places = object.mesh.dots.edit_only(strays);
    for (const DotId dot : strays) places[dot][index_of(mirror.axis)] = mirror.at;
  }
  const auto on_seam = [&](const Vec3& dot) { return mirror.holds(dot); };
  if (std::ranges::all_of(after, on_seam) && !std::ranges::all_of(before, on_seam)) {
    fail(
        "that would press all of {} into its mirror's plane; select it as an object to move the "
        "plane too",
        object.name);
  }
  return !strays.empty();
}

/// What both halves of a mirror have in common, when one of them is transformed.
ops::Transform symmetric_share(const ops::Transform& change, const Mirror& mirror) {
  const Mat3 flip = ops::scaling(mirror.reflect_direction(Vec3(1)));
  return {(change.matrix + flip * change.matrix * flip) / 2.0, Vec3(0),
          (change(Vec3(0)) + mirror.reflect(change(mirror.reflect(Vec3(0))))) / 2.0};
}

/// Loose dots count only in an object that has nothing else.
bool is_wholly_selected(const Workspace& work, ObjectId id) {
  if (takes_whole_objects(work)) return work.selection.empty() || work.selection.parts.contains(id);
  if (!work.selection.parts.contains(id)) return false;
  const Mesh& mesh = work.scene.objects[id].mesh;
  const Dots dots = selected_dots(work.scene, work.selection, id);
  if (mesh.corners.empty() || dots.size() == mesh.dot_count())
    return dots.size() == mesh.dot_count();
  const ops::Marks selected = ops::marks_of(mesh.dot_count(), dots);
  return std::ranges::all_of(mesh.corners, [&](DotId dot) { return selected[dot] != 0; });
}

/// An empty object has no dots to select, so it goes where all that it carries goes.
std::vector<ObjectId> empty_parents_taken_along(const Workspace& work) {
  const Scene& scene = work.scene;
  std::map<ObjectId, bool> goes;
  for (const ObjectId id : objects_in_scope(work)) {
    for (ObjectId above = scene.objects[id].rig.parent;
         above.valid() && goes.emplace(above, true).second;)
      above = scene.objects[above].rig.parent;
  }
  std::erase_if(goes,
                [&](const auto& entry) { return !scene.objects[entry.first].mesh.dots.empty(); });
  if (goes.empty()) return {};
  ops::Marks stays(scene.objects.size());
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    if (object.mesh.dots.empty() || object.hidden || is_wholly_selected(work, id)) continue;
    std::vector<ObjectId> carriers = joints_of(object.mesh);
    carriers.push_back(id);
    for (ObjectId above : carriers) {
      while (above.valid() && !std::exchange(stays[above], 1))
        above = scene.objects[above].rig.parent;
    }
  }
  return ids_where<ObjectId>(stays.size(),
                             [&](ObjectId id) { return goes.contains(id) && !stays[id]; });
}

/// Those, and the skeleton of a skin that is selected whole. None is selected itself.
std::vector<ObjectId> empty_objects_taken_along(const Workspace& work) {
  if (work.selection.empty()) return {};
  std::vector<ObjectId> skins = objects_in_scope(work);
  std::erase_if(skins, [&](ObjectId id) {
    return !is_skinned(work.scene.objects[id].mesh) || !is_wholly_selected(work, id);
  });
  std::vector<ObjectId> ids = own_skeleton_of(work.scene, skins);
  if (!takes_whole_objects(work))
    std::ranges::copy(empty_parents_taken_along(work), std::back_inserter(ids));
  std::erase_if(ids, [&](ObjectId id) { return work.selection.parts.contains(id); });
  return sorted_unique(std::move(ids));
}

}  // namespace

std::vector<ObjectId> rigs_taken_along(const Workspace& work) {
  std::vector<ObjectId> ids = objects_to_transform(work);
  std::erase_if(ids, [&](ObjectId id) {
    return !takes_whole_objects(work) &&
           (work.scene.objects[id].rig == Rig() || !is_wholly_selected(work, id));
  });
  std::ranges::copy(empty_objects_taken_along(work), std::back_inserter(ids));
  return ids;
}

bool takes_whole_objects(const Workspace& work) {
  return work.selection.empty() || work.selection.mode == SelectMode::objects;
}

void reshape(Edit& edit, ObjectId id, const std::function<void(Mesh&, const Dots&)>& change) {
  const Dots dots = part_of(edit.work, id).dots();
  Object& object = edit.work.scene.objects[id];
  const SharedArray<Vec3> before = object.mesh.dots;
  change(object.mesh, dots);
  if (object.mirror && hold_at_seam(object, before)) {
    edit.notes.push_back(
        fmt::format("some dots of {} were stopped at the plane of its live mirror; select it as an "
                    "object to move the plane too",
                    object.name));
  }
}

bool transform_whole(Object& object, const ops::Transform& change) {
  const std::optional<Mirror> next = object.mirror ? carried(*object.mirror, change) : std::nullopt;
  const bool applies = object.mirror && !next;
  if (applies) object.mesh = baked_mesh(object);
  const Dots seam = ids_where<DotId>(next ? object.mesh.dot_count() : 0, [&](DotId dot) {
    return object.mirror->holds(object.mesh.dots[dot]);
  });
  ops::transform(object.mesh, ops::all_dots(object.mesh), change);
  object.mirror = next;
  if (!next) return applies;
  ops::flatten(object.mesh, seam, {unit_vector(next->axis) * next->at, unit_vector(next->axis)});
  if (!seam.empty()) object.mirror->at = object.mesh.dots[seam[0]][index_of(next->axis)];
  return false;
}

void transform_part(Edit& edit, ObjectId id, const ops::Transform& change) {
  Object& object = edit.work.scene.objects[id];
  if (object.rig != Rig() && is_wholly_selected(edit.work, id)) {
    const bool plane_stays = object.mirror && !takes_whole_objects(edit.work);
    transform_rig(object.rig,
                  (plane_stays ? symmetric_share(change, *object.mirror) : change).affine());
  }
  if (object.instance) {
    object.instance->transform = change.affine() * object.instance->transform;
    return;
  }
  if (object.mirror && takes_whole_objects(edit.work)) {
    if (transform_whole(object, change)) {
      edit.notes.push_back(
          fmt::format("the live mirror of {} was applied, as its plane turned", object.name));
    }
    return;
  }
  const double radius = edit.args.has("soft") ? edit.args.number("soft") : 0;
  reshape(edit, id, [&](Mesh& mesh, const Dots& dots) {
    ops::transform(mesh, ops::followers_of(mesh, dots, radius, edit.progress), change);
    ops::transform(mesh, dots, change, edit.progress);
  });
}

std::vector<Body> bodies_in_scope(const Edit& edit) {
  const Workspace& work = edit.work;
  const Scene& scene = work.scene;
  const bool has_families =
      !work.selection.empty() && takes_whole_objects(work) && edit.args.flag("children");
  const std::vector<ObjectId> ids = objects_to_transform(work);
  std::vector<ObjectId> leaders(scene.objects.size());
  for (const ObjectId id : ids) leaders[id] = id;
  for (const ObjectId id : has_families ? parents_first(scene) : std::vector<ObjectId>()) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (leaders[id].valid() && parent.valid() && leaders[parent].valid())
      leaders[id] = leaders[parent];
  }
  const std::vector<Bounds> instances = instance_bounds(scene);
  std::map<ObjectId, Body> by_leader;
  for (const ObjectId id : ids) {
    Body& body = by_leader[leaders[id]];
    body.objects.push_back(id);
    if (scene.objects[id].instance) body.box.add(instances[id]);
    if (!scene.objects[id].mesh.dots.empty()) body.box.add(bounds_in_scope(work, id));
  }
  std::vector<Body> bodies;
  for (auto& [leader, body] : by_leader) {
    if (!body.box.empty()) bodies.push_back(std::move(body));
  }
  return bodies;
}

void transform_together(Edit& edit, std::span<const ObjectId> ids, const ops::Transform& change,
                        Moves& moves) {
  std::vector<ObjectId> skins(ids.begin(), ids.end());
  std::erase_if(skins, [&](ObjectId id) { return !is_wholly_selected(edit.work, id); });
  const std::vector<ObjectId> skeleton = own_skeleton_of(edit.work.scene, skins);
  for (const ObjectId id : ids) {
    if (moves.emplace(id, change.affine()).second) transform_part(edit, id, change);
  }
  for (const ObjectId id : skeleton) {
    Object& carrier = edit.work.scene.objects[id];
    if (!carrier.instance && moves.emplace(id, change.affine()).second)
      transform_rig(carrier.rig, change.affine());
  }
}

void leave_instances_behind(Workspace& work, const Moves& moves) {
  std::vector<ObjectId> sources =
      takes_whole_objects(work) ? sources_in(work) : std::vector<ObjectId>();
  std::erase_if(sources, [&](ObjectId id) { return !moves.contains(id); });
  if (sources.empty()) return;
  const Scene old = work.scene;
  const Hierarchy hierarchy(old);
  Moves backs;
  for (const ObjectId source : sources) {
    const Affine& change = moves.at(source);
    const auto went_along = [&](ObjectId id) {
      return moves.contains(id) && moves.at(id) == change;
    };
    const std::optional<Affine> back = inverse_of(change);
    if (back && std::ranges::all_of(hierarchy.family_of(source), went_along)) backs[source] = *back;
  }
  for (const ObjectId id : old.object_ids()) {
    const std::optional<Instance>& instance = old.objects[id].instance;
    if (instance && backs.contains(instance->source))
      work.scene.objects[id].instance->transform = instance->transform * backs.at(instance->source);
  }
}

void transform_all(Edit& edit, const ops::Transform& change) {
  for (const ObjectId id : empty_objects_taken_along(edit.work))
    transform_rig(edit.work.scene.objects[id].rig, change.affine());
  const bool has_instances = edit.work.census.has_instances(edit.work.scene.objects);
  Moves moves;
  for (const ObjectId id : objects_to_transform(edit.work)) {
    transform_part(edit, id, change);
    if (has_instances) moves[id] = change.affine();
  }
  leave_instances_behind(edit.work, moves);
}

}  // namespace ved::edits
