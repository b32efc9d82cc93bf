#include <algorithm>

#include "editor/edits/animation/rigs.hpp"
#include "editor/edits/animation/shared_motion.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/objects/unique.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/select.hpp"

namespace ved::edits {
namespace {

void rename_object(Edit& edit) {
  const std::string name = checked_name(edit.args.text("name"));
  edit.work.scene.objects[named_object(edit)].name = name;
}

void hide_object(Edit& edit) {
  for (const ObjectId id : with_chosen_children(edit, named_object(edit)))
    edit.work.scene.objects[id].hidden = edit.args.flag("hidden");
  deselect_hidden(edit.work);
}

void add_empty_object(Edit& edit) {
  add_object(edit.work, {.name = "Object"});
  edit.work.selection.parts.clear();
}

void join_objects(Edit& edit) {
  Workspace& work = edit.work;
  std::vector<ObjectId> ids = without_joints(work.scene, objects_in_scope(work));
  if (ids.empty()) fail("joints cannot be joined; select objects that have dots");
  // Instances go on showing a source that takes in its own children, so it is the one that stays.
  const std::vector<ObjectId> sources = sources_in(work);
  if (!sources.empty()) {
    const std::vector<ObjectId> tops = outermost(work.scene, ids);
    if (tops.size() == 1 && std::ranges::binary_search(sources, tops[0]))
      std::ranges::stable_partition(ids, [&](ObjectId id) { return id == tops[0]; });
    hand_over_before_joining(edit, ids);
  }
  const Objects& objects = work.scene.objects;
  const std::optional<Mirror> mirror = objects[ids.front()].mirror;
  const bool same_mirror = std::all_of(ids.begin(), ids.end(),
                                       [&](ObjectId id) { return objects[id].mirror == mirror; });
  const bool keeps_mirror = same_mirror && (!mirror || are_carried_alike(work.scene, ids));
  std::vector<Mesh> meshes;
  meshes.reserve(ids.size());
  for (const ObjectId id : ids)
    meshes.push_back(keeps_mirror ? objects[id].mesh : baked_mesh(objects[id]));
  share_motion(edit, ids, meshes, {.others_go = true});
  MeshBuilder joined;
  for (const Mesh& mesh : meshes) joined.append(mesh);
  Object& first = work.scene.objects[ids.front()];
  first.mesh = joined.finish();
  if (!keeps_mirror) {
    first.mirror.reset();
    edit.notes.push_back(fmt::format("the objects' live mirrors {}, so they were applied",
                                     same_mirror ? "moved apart" : "differed"));
  }
  work.selection = {};
  work.selection.add_object(work.active = ids.front());
  ids.erase(ids.begin());
  erase_objects(edit, ids);
}

/// Takes what is selected out of the part's mesh: its polygons or, of a whole object, all its
/// pieces but the first.
std::vector<Mesh> take_pieces(Part& part, Progress* progress) {
  Mesh& mesh = part.mesh();
  if (!part.is_whole()) {
    const Polygons polygons = part.polygons();
    if (polygons.empty()) return {};
    const Mesh piece = ops::extract(mesh, {}, polygons, progress);
    ops::erase_polygons(mesh, polygons, ops::Orphans::erase, progress);
    return {piece};
  }
  std::vector<Mesh> pieces = ops::loose_pieces(mesh, progress);
  if (pieces.size() < 2) return {};
  mesh = pieces.front();
  pieces.erase(pieces.begin());
  return pieces;
}

void separate_selection(Edit& edit) {
  Workspace& work = edit.work;
  std::vector<Object> made;
  const std::vector<ObjectId> sources = sources_in(work);
  const std::vector<ObjectId> ids = objects_in_scope(work);
  auto next = ids.begin();
  for_each_part(work, [&](Part& part) {
    const ObjectId id = *next++;
    for (Mesh& piece : take_pieces(part, edit.progress)) {
      made.push_back({.name = part.object().name,
                      .mesh = std::move(piece),
                      .mirror = part.object().mirror,
                      .rig = part.object().rig});
      Rig& rig = made.back().rig;
      rig.is_joint = false;
      if (!std::ranges::binary_search(sources, id)) continue;
      // As a child, the piece stays in the source's instances.
      rig.motions = shape_tracks_of(rig).motions;
      rig.parent = id;
    }
    return WholeObject();
  });
  if (made.empty()) fail("select polygons, or an object that is in several pieces");
  work.selection = {};
  for (const ObjectId id : add_objects(work, std::move(made))) work.selection.add_object(id);
}

void hide_selection(Edit& edit) {
  for_each_part(edit, [](Part& part) {
    if (part.is_whole()) {
      part.object().hidden = true;
    } else if (part.mode() == SelectMode::polygons) {
      ops::set_visibility(part.mesh(), part.polygons(), Visibility::hidden);
    } else {
      const Polygons touched = part.mode() == SelectMode::edges
                                   ? ops::polygons_along(part.mesh(), part.edges())
                                   : ops::polygons_at(part.mesh(), part.dots());
      ops::set_visibility(part.mesh(), touched, Visibility::hidden);
    }
    return part.picks();
  });
}

void isolate_selection(Edit& edit) {
  Workspace& work = edit.work;
  for (const ObjectId id : work.scene.object_ids()) {
    work.scene.objects[id].hidden = !work.selection.parts.contains(id);
  }
  for_each_part(work, [](Part& part) {
    if (part.is_whole()) return part.picks();
    Mesh& mesh = part.mesh();
    Polygons shown = part.polygons();
    if (shown.empty()) shown = ops::polygons_at(mesh, part.dots());
    ops::set_visibility(mesh, ops::all_polygons(mesh), Visibility::hidden);
    ops::set_visibility(mesh, shown, Visibility::shown);
    return part.picks();
  });
}

void reveal_all(Edit& edit) {
  for (Object& object : edit.work.scene.objects) {
    object.hidden = false;
    ops::set_visibility(object.mesh, ops::all_polygons(object.mesh), Visibility::shown);
  }
}

}  // namespace

void add_object_commands(CommandTable& table) {
  table.push_back({.id = "object.add",
                   .label = "New empty object",
                   .help = "Adds an empty object, which takes the next dots.",
                   .menu = "Object",
                   .edit = add_empty_object});
  table.push_back(
      {.id = "object.rename",
       .label = "Rename object",
       .help = "Gives an object another name.",
       .menu = "Object",
       .parameters = {required(ParameterType::text, "name", "The new name."), object_parameter()},
       .traits = {.has_own_control = true},
       .obstacle = needs_object,
       .edit = rename_object});
  table.push_back({.id = "object.erase",
                   .label = "Erase object",
                   .help = "Erases an object.",
                   .menu = "Object",
                   .parameters = {object_parameter(), children_parameter()},
                   .obstacle = needs_object,
                   .edit = [](Edit& edit) {
                     erase_objects(edit, with_chosen_children(edit, named_object(edit)));
                   }});
  table.push_back({.id = "object.hide",
                   .label = "Hide or show object",
                   .help = "Hides or shows an object. A hidden one is still saved.",
                   .parameters = {flag("hidden", "yes", "Whether to hide it."), object_parameter(),
                                  children_parameter()},
                   .edit = hide_object});
  table.push_back({.id = "join",
                   .label = "Join objects",
                   .help = "Makes one object of those with a selection. It welds nothing.",
                   .menu = "Object",
                   .starts_group = true,
                   .traits = {.scope = Scope::own_meshes},
                   .obstacle = needs_two_objects,
                   .edit = join_objects});
  table.push_back({.id = "separate",
                   .label = "Separate",
                   .help = "Moves the selected polygons into an object of their own. Splits a "
                           "selected object into its unconnected pieces.",
                   .menu = "Object",
                   .traits = {.scope = Scope::meshes},
                   .obstacle = needs_selection,
                   .edit = separate_selection});
  table.push_back(taking_children(
      {.id = "hide",
       .label = "Hide selection",
       .help =
           "Hides the selected objects or polygons, or the polygons at the selected dots or edges.",
       .menu = "Object",
       .starts_group = true,
       .keys = {"H"},
       .obstacle = needs_selection,
       .edit = hide_selection}));
  table.push_back(taking_children({.id = "isolate",
                                   .label = "Isolate selection",
                                   .help = "Hides all but the selection.",
                                   .menu = "Object",
                                   .keys = {"Shift+H"},
                                   .obstacle = needs_selection,
                                   .edit = isolate_selection}));
  table.push_back({.id = "reveal",
                   .label = "Reveal all",
                   .help = "Shows all that was hidden.",
                   .menu = "Object",
                   .keys = {"Alt+H"},
                   .edit = reveal_all});
}

}  // namespace ved::edits
