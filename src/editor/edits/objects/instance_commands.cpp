#include <algorithm>
#include <set>

#include "editor/edits/animation/skins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/instancing.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/objects/unique.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/sorted_unique.hpp"

namespace ved::edits {
namespace {

void group_selection(Edit& edit) {
  Workspace& work = edit.work;
  std::vector<ObjectId> ids = with_descendants(work.scene, objects_in_scope(work));
  std::ranges::copy(own_skeleton_of(work.scene, ids), std::back_inserter(ids));
  group_objects(work, sorted_unique(std::move(ids)), checked_name(edit.args.text("name")));
}

void ungroup_selection(Edit& edit) {
  Workspace& work = edit.work;
  const Scene old = work.scene;
  const Hierarchy hierarchy(old);
  std::vector<ObjectId> groups = objects_in_scope(work);
  std::erase_if(groups, [&](ObjectId id) {
    return !is_group(old.objects[id]) || hierarchy.children_of(id).empty();
  });
  if (groups.empty()) fail("no group is selected");
  for (const ObjectId group : groups) {
    for (const ObjectId child : hierarchy.children_of(group)) work.selection.add_object(child);
  }
  erase_objects(edit, groups);
  deselect_hidden(work);
}

void instance_selection(Edit& edit) {
  Workspace& work = edit.work;
  const Contents contents(work.scene);
  std::vector<Object> made;
  for (const ObjectId id : objects_to_instance(work))
    made.push_back(InstanceMaker(work.scene, contents, id).make({}));
  add_instances(work, std::move(made));
}

std::vector<ObjectId> selected_instances(const Workspace& work) {
  std::vector<ObjectId> ids = objects_in_scope(work);
  std::erase_if(ids, [&](ObjectId id) { return !work.scene.objects[id].instance; });
  if (ids.empty()) fail("no instance is selected");
  return ids;
}

void change_source(Edit& edit) {
  Workspace& work = edit.work;
  const Scene old = work.scene;
  ObjectId source =
      edit.args.has("to") ? object_numbered(old, edit.args.integer("to")) : work.active;
  std::vector<ObjectId> ids = selected_instances(work);
  std::erase(ids, source);
  if (ids.empty()) fail("select the instances, and last the object that they are to show");
  const auto is_child = [&](const Object& object) { return object.rig.parent == source; };
  while (old.objects[source].instance && std::ranges::none_of(old.objects, is_child))
    source = old.objects[source].instance->source;
  const Contents contents(old);
  std::map<ObjectId, Vec3> bases;
  const auto base_of = [&](ObjectId id) {
    if (!bases.contains(id)) bases[id] = contents.base_of(std::array{id});
    return bases.at(id);
  };
  for (const ObjectId id : ids) {
    const Instance& was = *old.objects[id].instance;
    work.scene.objects[id].instance = {
        source, was.transform * Affine{.offset = base_of(was.source) - base_of(source)}};
  }
  select_only(work, ids);
}

void select_instances(Edit& edit) {
  Workspace& work = edit.work;
  const Scene& scene = work.scene;
  const auto source_of = [&](ObjectId id) {
    return scene.objects[id].instance ? scene.objects[id].instance->source : id;
  };
  std::set<ObjectId> sources;
  for (const ObjectId id : objects_in_scope(work)) sources.insert(source_of(id));
  const std::vector<ObjectId> found = ids_where<ObjectId>(scene.objects.size(), [&](ObjectId id) {
    const Object& object = scene.objects[id];
    return object.instance && !object.hidden && sources.contains(source_of(id));
  });
  if (found.empty()) fail("the selection has no instances");
  select_only(work, found);
}

std::string needs_instance(const Workspace& work) {
  // A group may hold some, which is not worth finding out for a menu.
  const bool may_have = std::ranges::any_of(work.selection.parts, [&](const auto& part) {
    return work.scene.objects[part.first].instance || is_group(work.scene.objects[part.first]);
  });
  return may_have ? "" : "no instance is selected";
}

}  // namespace

void add_instance_commands(CommandTable& table) {
  table.push_back({.id = "group",
                   .label = "Group",
                   .help = "Puts the selected objects under a new empty one, and selects it. They "
                           "then move, turn and scale as one.",
                   .menu = "Object",
                   .starts_group = true,
                   .keys = {"Ctrl+G"},
                   .parameters = {defaulted(ParameterType::text, "name", "Group", "Its name.")},
                   .obstacle = needs_selection,
                   .edit = group_selection});
  table.push_back({.id = "ungroup",
                   .label = "Ungroup",
                   .help = "Erases the selected groups, but not their children, and selects those.",
                   .menu = "Object",
                   .keys = {"Ctrl+Shift+G"},
                   .obstacle = needs_selection,
                   .edit = ungroup_selection});
  table.push_back({.id = "instance",
                   .label = "Instance",
                   .help = "Adds a copy of each selected object that follows all later edits of it "
                           "and of its children, and selects the copies.",
                   .menu = "Object/Instances",
                   .keys = {"Alt+D"},
                   .traits = {.copying = Copying::duplicates},
                   .obstacle = needs_selection,
                   .edit = instance_selection});
  add_scatter_command(table);
  table.push_back(
      {.id = "instance.source",
       .label = "Change source",
       .help =
           "Makes the selected instances show another object, which stands where the old one did.",
       .menu = "Object/Instances",
       .parameters = {optional(ParameterType::integer, "to",
                               "That object's number. Without it, the one that was selected last.",
                               {0, max_objects - 1})},
       .obstacle = needs_instance,
       .edit = change_source});
  table.push_back({.id = "unique",
                   .label = "Make unique",
                   .help =
                       "Turns the selected instances into objects of their own, which no longer "
                       "follow their source.",
                   .menu = "Object/Instances",
                   .traits = {.scope = Scope::children},
                   .obstacle = needs_instance,
                   .edit = [](Edit& edit) {
                     make_unique(edit.work, selected_instances(edit.work), edit.notes);
                   }});
  table.push_back({.id = "select.instances",
                   .label = "Select instances",
                   .help = "Selects all instances of the selected objects, or of their sources.",
                   .menu = "Select/Similar",
                   .obstacle = needs_selection,
                   .edit = select_instances});
  add_kit_command(table);
}

}  // namespace ved::edits
