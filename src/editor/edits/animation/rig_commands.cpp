#include "editor/edits/animation/keys.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"

namespace ved::edits {
namespace {

/// The object that `object=` names, or else those with a selection, or else the active one.
std::vector<ObjectId> objects_to_rig(Edit& edit) {
  if (edit.args.has("object") || edit.work.selection.empty()) return {named_object(edit)};
  return objects_in_scope(edit.work);
}

void set_parent(Edit& edit) {
  Scene& scene = edit.work.scene;
  const ObjectId parent =
      edit.args.has("to") ? object_numbered(scene, edit.args.integer("to")) : ObjectId();
  std::vector<ObjectId> children = objects_to_rig(edit);
  // It is natural to select the parent together with its children.
  if (children.size() > 1) std::erase(children, parent);
  for (const ObjectId child : children) {
    const std::string& name = scene.objects[child].name;
    if (child == parent) fail("{} cannot be its own parent", name);
    for (ObjectId above = parent; above.valid(); above = scene.objects[above].rig.parent) {
      if (above == child) {
        fail("{} cannot be the parent of {}, because it is already a descendant of that object",
             scene.objects[parent].name, name);
      }
    }
    scene.objects[child].rig.parent = parent;
  }
}

void set_pivot(Edit& edit) {
  Workspace& work = edit.work;
  const std::vector<Affine> placements = placements_at(work.scene, work.moment);
  for (const ObjectId id : objects_to_rig(edit)) {
    Object& object = work.scene.objects[id];
    object.rig.pivot = edit.args.has("at") ? edit.args.vector("at")
                                           : undoing(placements[id], object) *
                                                 (work.cursor - placements[id].offset);
  }
}

}  // namespace

void add_rig_commands(CommandTable& table) {
  table.push_back(
      {.id = "object.parent",
       .label = "Set parent",
       .help = "Makes the selected objects, or else the active one, follow another in every clip.",
       .menu = "Animate",
       .parameters = {optional(ParameterType::integer, "to",
                               "The parent's number. Without it, they follow none.",
                               {0, max_objects - 1}),
                      object_parameter()},
       .obstacle = needs_object,
       .edit = set_parent});
  table.push_back(
      {.id = "object.pivot",
       .label = "Set pivot",
       .help = "Sets the point that the selected objects, or else the active one, turn and scale "
               "about in clips.",
       .menu = "Animate",
       .parameters = {optional(ParameterType::vector, "at",
                               "The point, in the rest shape. Without it, where the cursor is."),
                      object_parameter()},
       .obstacle = needs_object,
       .edit = set_pivot});
}

}  // namespace ved::edits
