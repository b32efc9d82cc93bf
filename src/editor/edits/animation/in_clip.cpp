// A command that only moves dots needs to know nothing of clips. It runs on a still copy of the
// pose, and whatever it moves there is taken back through the object's placement into a shape.
#include "editor/edits/animation/in_clip.hpp"

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/document/paint.hpp"
#include "editor/edits/modeling/seam.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/transform/transforming.hpp"
#include "ved/model/skin.hpp"

namespace ved::edits {
namespace {

/// What carries an object's dots at one moment.
struct Carriage {
  Affine own;
  std::vector<Affine> of_joints;  ///< Of all objects, if it has a skin.

  Affine of(const Mesh& mesh, DotId dot) const {
    return is_skinned(mesh) ? skin_placement(skin_of(mesh)[dot], of_joints, own) : own;
  }
};

/// Makes an object still, as it is posed. Its stored dots keep their numbers.
void freeze_pose(Workspace& work, ObjectId id, const Blend& blend, const Carriage& carriage) {
  Object& object = work.scene.objects[id];
  if (object.mirror && (work.selection.empty() || work.selection.parts.contains(id))) {
    // A pose may turn the plane out of true, so what is one piece with its image gets that image.
    if (const Part part = part_of(work, id); part.is_whole() || touches_seam(part)) {
      const Part whole = with_mirror_applied(part);
      object = whole.object();
      if (!work.selection.empty()) select(work.selection, id, whole.picks());
    }
  }
  object.mesh.dots = shaped_dots(object.mesh, blend);
  object.mesh.edit_shapes().clear();
  object.mirror.reset();
  object.rig = {};
  if (Mesh& mesh = object.mesh; is_skinned(mesh)) {
    mesh.dots = skinned_dots(mesh.dots, mesh, carriage.of_joints, carriage.own);
    set_skin(mesh, {});
  } else if (carriage.own != Affine()) {
    for (Vec3& dot : mesh.dots.edit()) dot = carriage.own(dot);
  }
}

/// True if the blend is one whole shape, which only the key at the present moment uses.
bool owns_its_shape(const Rig& rig, const Moment& moment, const Blend& blend) {
  if (blend.size() != 1 || blend.begin()->second != 1) return false;
  if (!key_time_near({.shape = rig.motion_in(moment.clip).shape}, moment.time)) return false;
  for (const auto& [clip, motion] : rig.motions) {
    for (const Key<Blend>& key : motion.shape) {
      const bool is_now = clip == moment.clip && std::abs(key.time - moment.time) <= key_time_slack;
      if (!is_now && key.value.contains(blend.begin()->first)) return false;
    }
  }
  return true;
}

/// Keys the shape that has the object's dots go from where they were `seen` to where they `went`.
void key_shape(Edit& edit, ObjectId id, const Carriage& carriage, const SharedArray<Vec3>& seen,
               const SharedArray<Vec3>& went) {
  Workspace& work = edit.work;
  Object& object = work.scene.objects[id];
  Mesh& mesh = object.mesh;
  const Dots moved =
      ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return seen[dot] != went[dot]; });
  if (moved.empty()) return;
  Blend blend = pose_of(work.scene, id, work.moment).shape;
  SharedArray<Vec3> shape = blended_offsets(mesh, blend);
  const std::span<Vec3> offsets = shape.edit_only(moved);
  bool held = false;
  for (const DotId dot : moved) {
    offsets[dot] += undoing(carriage.of(mesh, dot), object) * (went[dot] - seen[dot]);
    const std::optional<Mirror>& mirror = object.mirror;
    const Vec3& rest = mesh.dots[dot];
    if (!mirror || !(mirror->holds(rest) || mirror->separates(rest, rest + offsets[dot]))) continue;
    const int axis = index_of(mirror->axis);
    held = held || std::abs(rest[axis] + offsets[dot][axis] - mirror->at) > 1e-6;
    offsets[dot][axis] = mirror->at - rest[axis];
  }
  if (held)
    edit.notes.push_back(
        fmt::format("some dots of {} were stopped at the plane of its live mirror", object.name));
  if (owns_its_shape(object.rig, work.moment, blend)) {
    mesh.edit_shapes()[blend.begin()->first] = std::move(shape);
  } else {
    blend = add_shape(mesh, std::move(shape));
  }
  key_blend(work, id, std::move(blend));
}

void key_moved_dots(const Command& command, Edit& edit) {
  Workspace& work = edit.work;
  std::vector<ObjectId> ids = objects_to_transform(work);
  // A command may name its dot by number, whatever is selected.
  const ObjectId named = named_object(edit);
  if (std::ranges::find(ids, named) == ids.end()) ids.push_back(named);
  Workspace posed = work;
  posed.moment = {};
  std::vector<Carriage> carriages;
  for (const Affine& placement : placements_of(work.scene, ids, work.moment)) {
    const ObjectId id = ids[carriages.size()];
    carriages.push_back({placement});
    if (is_skinned(std::as_const(work).scene.objects[id].mesh))
      carriages.back().of_joints = placements_at(work.scene, work.moment);
    freeze_pose(posed, id, pose_of(work.scene, id, work.moment).shape, carriages.back());
  }
  const Scene seen = posed.scene;
  Edit still{posed, edit.args, edit.notes, edit.progress};
  edit_with_paint(command, still);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    key_shape(edit, ids[i], carriages[i], seen.objects[ids[i]].mesh.dots,
              posed.scene.objects[ids[i]].mesh.dots);
  }
}

bool changes_rest_shape(const Scene& before, const Scene& after) {
  const Object none;
  for (const auto [id, source] : changed_objects(before.objects, after.objects)) {
    const Object& now = after.objects[id];
    const Object& old = source.valid() ? before.objects[source] : none;
    if (now.mirror != old.mirror || now.mesh.dots != old.mesh.dots ||
        now.mesh.starts != old.mesh.starts || now.mesh.corners != old.mesh.corners)
      return true;
  }
  return false;
}

}  // namespace

void edit_in_clip(const Command& command, Edit& edit) {
  Workspace& work = edit.work;
  const Keying keying = command.traits.keying;
  if (keying == Keying::parts_or_shape && takes_whole_objects(work)) return command.edit(edit);
  if (keying != Keying::none) return key_moved_dots(command, edit);
  const Scene before = work.scene;
  edit_with_paint(command, edit);
  if (!changes_rest_shape(before, work.scene)) return;
  edit.notes.push_back(
      fmt::format("that command changed the rest shape, so you are no longer editing the clip {}",
                  before.clips[work.moment.clip].name));
  work.moment = {};
}

}  // namespace ved::edits
