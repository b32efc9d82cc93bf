#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/rigging/skeletons.hpp"
#include "ved/base/text.hpp"

namespace ved::edits {
namespace {

void add_skeleton(Edit& edit) {
  Workspace& work = edit.work;
  const std::vector<ObjectId> parts = shown_parts(work.scene);
  if (!joints_in(work.scene).empty())
    fail("the model has a skeleton already; remove that first, with rig.remove");
  ops::Skeleton skeleton =
      ops::fit_skeleton(baked_parts(work.scene, parts),
                        edit.args.choice<ops::SkeletonKind>("kind", ops::skeleton_kind_names),
                        edit.notes, Phase(edit.progress, 0, 0.6));
  std::vector<Object> joints;
  for (ops::SkeletonJoint& joint : skeleton) {
    joint.object = ObjectId(work.scene.objects.size() + joints.size());
    const ObjectId parent = joint.parent.valid() ? skeleton[joint.parent].object : ObjectId();
    joints.push_back(
        {.name = joint.name, .rig = {.parent = parent, .pivot = joint.at, .is_joint = true}});
  }
  // Clips are borrowed by the joints' names, so a part that is called Head gives way.
  for (const ObjectId id : work.scene.object_ids()) {
    const std::string name = std::as_const(work).scene.objects[id].name;
    if (std::ranges::find(joints, name, &Object::name) == joints.end()) continue;
    std::vector<Object> renamed{{.name = name + " part"}};
    work.census.name_apart(work.scene.objects, renamed);
    work.scene.objects[id].name = renamed[0].name;
  }
  const ObjectId active = work.active;
  add_objects(work, std::move(joints));
  work.active = active;
  bind_objects(edit, parts, {}, skeleton, Phase(edit.progress, 0.6, 1));
}

void remove_skeleton(Edit& edit) {
  Scene& scene = edit.work.scene;
  const Scene old = scene;
  std::vector<char> is_parent(old.objects.size());
  for (const Object& object : old.objects) {
    if (object.rig.parent.valid()) is_parent[object.rig.parent] = 1;
  }
  // An empty object that takes no part in the rig is one that the user is about to fill.
  const auto is_node = [&](ObjectId id) {
    const Object& object = old.objects[id];
    return object.mesh.dots.empty() && (is_parent[id] || object.rig != Rig());
  };
  for (const ObjectId id : old.object_ids()) {
    const Object& was = old.objects[id];
    if (was.rig == Rig() && was.mesh.shapes().empty() && !is_skinned(was.mesh)) continue;
    Object& object = scene.objects[id];
    object.rig = {};
    object.mesh.edit_shapes().clear();
    set_skin(object.mesh, {});
  }
  scene.clips.clear();
  if (scene.export_settings.erase("clip") > 0) scene.export_settings.erase("frames");
  edit.work.moment = {};
  const std::vector<ObjectId> nodes = ids_where<ObjectId>(old.objects.size(), is_node);
  if (!nodes.empty()) erase_objects(edit, nodes);
  if (scene == old) edit.notes.emplace_back("the model has no joints, weights or clips to remove");
}

void compute_weights(Edit& edit) {
  const Workspace& work = edit.work;
  const ops::Skeleton skeleton = deforming_joints(work.scene);
  if (skeleton.empty()) fail("the model has no joints; add them with rig.add or joint.add");
  std::vector<ObjectId> objects = objects_in_scope(work);
  std::erase_if(objects, [&](ObjectId id) { return work.scene.objects[id].mesh.dots.empty(); });
  std::vector<ObjectId> others = shown_parts(work.scene);
  // After drawing a chain, only its last joint is selected.
  if (objects.empty()) objects = others;
  if (objects.empty()) fail("nothing that is shown has dots to bind");
  std::erase_if(others, [&](ObjectId id) { return std::ranges::binary_search(objects, id); });
  bind_objects(edit, objects, others, skeleton, edit.progress);
}

}  // namespace

void add_skeleton_commands(CommandTable& table) {
  table.push_back(
      {.id = "rig.add",
       .label = "Add skeleton",
       .help = "Fits a skeleton into the shown model, and binds the model to it. The model must "
               "stand upright and face +z.",
       .menu = "Animate/Skeleton",
       .parameters = {choice("kind", "biped", "Whether it stands on two legs or on four.",
                             ops::skeleton_kind_names)},
       .obstacle = needs_object,
       .edit = add_skeleton});
  table.push_back({.id = "rig.remove",
                   .label = "Remove skeleton",
                   .help = "Leaves the still model at rest, without joints, weights or clips.",
                   .menu = "Animate/Skeleton",
                   .obstacle = needs_object,
                   .edit = remove_skeleton});
  table.push_back({.id = "skin",
                   .label = "Compute weights",
                   .help = "Binds the selected objects, or else all that are shown, to the "
                           "document's joints. This replaces the weights that they had.",
                   .menu = "Animate/Skeleton",
                   .obstacle = needs_object,
                   .edit = compute_weights});
}

}  // namespace ved::edits
