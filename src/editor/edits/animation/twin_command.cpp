#include <algorithm>

#include "editor/edits/animation/rigs.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/animation/twins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/transform/transforming.hpp"
#include "ved/model/selection.hpp"

namespace ved::edits {
namespace {

/// A figure that faces +z has its left at +x.
void name_twins(Object& original, Object& twin, bool original_is_left) {
  if (const std::string other = name_on_other_side(original.name); !other.empty()) {
    twin.name = other;
    return;
  }
  twin.name = original.name + (original_is_left ? ".R" : ".L");
  original.name += original_is_left ? ".L" : ".R";
}

void add_twins(Edit& edit) {
  Workspace& work = edit.work;
  const Scene old = work.scene;
  const Mirror mirror{Axis::x, edit.args.number("at")};
  const std::vector<ObjectId> ids = objects_in_scope(work);
  std::vector<Object> twins = copies_of(old, ids, old.objects.size());
  const std::map<ObjectId, ObjectId> joints = mirror_joints(old, mirror);
  const auto across = [&](ObjectId id) { return joints.contains(id) ? joints.at(id) : id; };
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Selection whole;
    whole.add_object(ids[i]);
    name_twins(work.scene.objects[ids[i]], twins[i],
               selected_bounds(old, whole).center().x >= mirror.at);
    ObjectId& parent = twins[i].rig.parent;
    if (parent.valid() && parent < old.objects.size())
      parent = old.objects[parent].rig.is_joint ? across(parent) : twin_of(old, parent);
    if (is_skinned(twins[i].mesh)) reassign_weights(twins[i].mesh, across);
  }
  work.selection = {};
  const std::vector<ObjectId> added = add_objects(work, std::move(twins));
  for (const ObjectId id : added) work.selection.add_object(id);
  for (const ObjectId id : added)
    transform_part(edit, id, {ops::scaling({-1, 1, 1}), {mirror.at, 0, 0}});
}

}  // namespace

void add_twin_command(CommandTable& table) {
  table.push_back(
      {.id = "mirror.twin",
       .label = "Mirror as a twin",
       .help = "Adds the mirror image of each selected object as an object of its own, with its "
               "pivot and keys, and names the two left and right.",
       .menu = "Object",
       .parameters = {length("at", "0", "Where the plane is on the x axis.", {})},
       .obstacle = needs_selection,
       .edit = add_twins});
}

}  // namespace ved::edits
