#include "editor/edits/animation/inherited_motion.hpp"
#include "editor/edits/animation/rigs.hpp"
#include "editor/edits/animation/shared_motion.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/document/colors.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/mended.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/objects/unique.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/io/formats.hpp"
#include "ved/ops/parts.hpp"

namespace ved::edits {
namespace {

/// Joints that were selected together with a model's parts stay, if the parts that are left need
/// them.
void erase_selected_objects(Edit& edit) {
  const Scene& scene = edit.work.scene;
  std::vector<ObjectId> ids = objects_in_scope(edit.work);
  if (!without_joints(scene, ids).empty()) {
    const std::vector<ObjectId> needed =
        skeleton_of(scene, ids_where<ObjectId>(scene.objects.size(), [&](ObjectId id) {
                      return !std::ranges::binary_search(ids, id);
                    }));
    const auto is_needed = [&](ObjectId id) {
      return scene.objects[id].rig.is_joint && std::ranges::binary_search(needed, id);
    };
    if (std::erase_if(ids, is_needed) > 0)
      edit.notes.emplace_back("the skeleton was kept, because a skin that is left needs it");
  }
  erase_objects(edit, ids);
}

void erase_selection(Edit& edit) {
  Workspace& work = edit.work;
  if (work.selection.mode == SelectMode::objects) return erase_selected_objects(edit);
  const auto erase_dots = [&](Part& part) {
    ops::erase_dots(part.mesh(), part.dots(), edit.progress);
    return Dots();
  };
  const auto erase_polygons = [&](Part& part) {
    const Polygons polygons = part.mode() == SelectMode::edges
                                  ? ops::polygons_along(part.mesh(), part.edges())
                                  : part.polygons();
    const Picks picks = part.picks();
    return renumbered(
        picks, ops::erase_polygons(part.mesh(), polygons, ops::Orphans::erase, edit.progress));
  };
  for_each_part(work, work.selection.mode == SelectMode::dots
                          ? mended(erase_dots, edit, ops::Untangling::all)
                          : erase_polygons);
  work.selection.parts.clear();
}

/// Adds a mesh to an object, and returns the new elements as the kind that suits them best.
Picks add_piece(Object& object, const Mesh& piece, SelectMode mode, Progress* progress) {
  ops::Renumbering added = ops::append(object.mesh, piece, progress);
  const bool all_used = ops::dots_of(piece, ops::all_polygons(piece)).size() == piece.dot_count();
  if (mode == SelectMode::dots || !all_used) return std::move(added.dots);
  if (mode == SelectMode::edges) return Part(object, std::move(added.dots)).edges();
  return std::move(added.polygons);
}

std::vector<ObjectId> with_skeleton(std::vector<ObjectId> ids, std::span<const ObjectId> skeleton) {
  ids.insert(ids.end(), skeleton.begin(), skeleton.end());
  return sorted_unique(std::move(ids));
}

/// Some objects and their joints, with the motion of the parents that are left behind.
std::vector<Object> whole_objects(Scene scene, std::vector<ObjectId> ids,
                                  const Progress* progress) {
  const std::size_t count = scene.objects.size();
  std::vector<ObjectId> needed = skeleton_of(scene, ids);
  for (const ObjectId id : ids)
    std::ranges::copy(joints_of(std::as_const(scene).objects[id].mesh), std::back_inserter(needed));
  ids = with_skeleton(std::move(ids), needed);
  const auto is_left = [&](ObjectId id) { return !std::ranges::binary_search(ids, id); };
  hand_down_motion(scene, ids_where<ObjectId>(count, is_left), progress);
  for (const ObjectId id : ids) {
    if (std::as_const(scene).objects[id].rig.mirror_joints.empty()) continue;
    std::erase_if(scene.objects[id].rig.mirror_joints,
                  [&](const auto& pair) { return is_left(pair.first) || is_left(pair.second); });
  }
  for (std::size_t stand_in = count; stand_in < scene.objects.size(); ++stand_in)
    ids.emplace_back(stand_in);
  // An instance may carry a joint, and then comes along only for that.
  for (const ObjectId id : ids) {
    const std::optional<Instance>& instance = std::as_const(scene).objects[id].instance;
    if (instance && is_left(instance->source)) scene.objects[id].instance.reset();
  }
  return copies_of(scene, ids, 0);
}

/// The clipboard is whole by itself, so an instance whose source is left behind becomes one.
std::vector<Object> selected_objects(Workspace work, const Progress* progress) {
  std::vector<ObjectId> ids = objects_in_scope(work);
  const std::size_t count = work.scene.objects.size();
  const auto is_taken = [&](ObjectId id) { return std::ranges::binary_search(ids, id); };
  Notes ignored;
  hand_over_sources(work, std::not_fn(is_taken), is_taken, ignored);
  for (std::size_t added = count; added < work.scene.objects.size(); ++added)
    ids.emplace_back(added);
  return whole_objects(work.scene, std::move(ids), progress);
}

/// The selected elements as one object, with their shape keys.
Object loose_elements(Edit& edit) {
  const Workspace& work = edit.work;
  Scene pieces{.clips = work.scene.clips};
  std::vector<ObjectId> members;
  std::vector<Mesh> meshes;
  for (const ObjectId id : objects_in_scope(work)) {
    const Part part = part_of(work, id);
    members.emplace_back(meshes.size());
    meshes.push_back(ops::extract(part.mesh(), part.dots(), part.polygons()));
    pieces.objects.push_back({.name = "the copy", .rig = shape_tracks_of(part.object().rig)});
  }
  Object all{.rig = shared_rig(pieces, members, meshes, members[0], edit)};
  for (const Mesh& mesh : meshes) ops::append(all.mesh, mesh);
  return all;
}

// The clipboard holds either whole objects, or loose elements as one object without a name, and
// their joints.
void copy_selection(Edit& edit) {
  Workspace& work = edit.work;
  Scene copied{.palette = work.scene.palette};
  if (work.selection.mode == SelectMode::objects) {
    copied.objects = selected_objects(work, edit.progress);
    for (Object& object : copied.objects) {
      if (object.name.empty()) object.name = "Object";
    }
  } else {
    Scene with_piece = work.scene;
    with_piece.objects.push_back(loose_elements(edit));
    copied.objects =
        whole_objects(with_piece, {ObjectId(work.scene.objects.size())}, edit.progress);
  }
  const auto has_keys = [](const Object& object) { return !object.rig.motions.empty(); };
  if (std::ranges::any_of(copied.objects, has_keys)) copied.clips = work.scene.clips;
  work.clipboard = std::move(copied);
}

void paste_elements(Edit& edit, Object piece) {
  Workspace& work = edit.work;
  Objects& objects = work.scene.objects;
  const ObjectId id = receiving_object(work);
  std::array meshes{objects[id].mesh, piece.mesh};
  // As a child, it is carried like the object that it goes into.
  piece.rig = shape_tracks_of(piece.rig);
  piece.rig.parent = id;
  objects.push_back(std::move(piece));
  objects[id].rig =
      shared_rig(work.scene, std::array{id, ObjectId(objects.size() - 1)}, meshes, id, edit);
  objects.pop_back();
  objects[id].mesh = meshes[0];
  select(work.selection, id, add_piece(objects[id], meshes[1], work.selection.mode, edit.progress));
}

/// Whether it is the object that stands for loose elements.
bool is_loose_piece(const Object& object) {
  return object.name.empty() && !object.mesh.dots.empty();
}

/// The loose elements among pasted objects. They follow the document's own joints if it has them
/// all, and otherwise it gains theirs.
Object bound_piece(Workspace& work, std::vector<Object> pasted) {
  const Objects& objects = work.scene.objects;
  const std::size_t first = objects.size();
  const std::size_t place = std::ranges::find_if(pasted, is_loose_piece) - pasted.begin();
  Object piece = pasted[place];
  const auto own_joint = [&](ObjectId id) {
    if (!id.valid()) return id;
    const Object& wanted = pasted[id - first];
    for (const ObjectId own : work.scene.object_ids()) {
      if (objects[own].name == wanted.name && objects[own].rig.pivot == wanted.rig.pivot)
        return own;
    }
    return ObjectId();
  };
  const std::vector<ObjectId> joints = joints_of(piece.mesh);
  if (std::ranges::all_of(joints, [&](ObjectId id) { return own_joint(id).valid(); })) {
    reassign_weights(piece.mesh, own_joint);
    return piece;
  }
  const auto closed_up = [&](ObjectId id) { return id > first + place ? ObjectId(id - 1) : id; };
  pasted.erase(pasted.begin() + static_cast<std::ptrdiff_t>(place));
  for (Object& object : pasted) renumber_references(object, closed_up);
  renumber_references(piece, closed_up);
  const ObjectId active = work.active;
  add_objects(work, std::move(pasted));
  work.active = active;
  return piece;
}

void paste_clipboard(Edit& edit) {
  Workspace& work = edit.work;
  if (edit.args.has("model"))
    work.clipboard = parse_scene(edit.args.text("model"), "clipboard.ved").scene;
  if (work.clipboard.objects.empty()) fail("nothing was copied");
  std::vector<Object> objects = adopted_objects(work.scene, work.clipboard);
  if (work.clipboard.palette != work.scene.palette) {
    for (Object& object : objects) {
      recolor(object.mesh, work.clipboard.palette,
              [&](const Ramp& ramp) { return find_or_append_color(work.scene.palette, ramp); });
    }
  }
  work.selection.parts.clear();
  const auto has_dots = [](const Object& object) { return !object.mesh.dots.empty(); };
  if (std::ranges::count_if(objects, has_dots) == 1 &&
      std::ranges::any_of(objects, is_loose_piece)) {
    paste_elements(edit, bound_piece(work, std::move(objects)));
  } else {
    for (const ObjectId id : add_objects(work, std::move(objects))) work.selection.add_object(id);
  }
  deselect_hidden(work);
}

void duplicate_selection(Edit& edit) {
  Workspace& work = edit.work;
  if (work.selection.mode != SelectMode::objects) {
    const SelectMode mode = work.selection.mode;
    Selection copies;
    for (const ObjectId id : objects_in_scope(work)) {
      const Part part = part_of(work, id);
      const Mesh piece = ops::extract(part.mesh(), part.dots(), part.polygons(), edit.progress);
      select(copies, id,
             add_piece(work.scene.objects[id], piece,
                       mode == SelectMode::polygons ? mode : SelectMode::dots, edit.progress));
    }
    work.selection = std::move(copies);
    return;
  }
  const std::vector<ObjectId> ids = objects_in_scope(work);
  std::vector<Object> copies = copies_of(
      work.scene, with_skeleton(ids, own_skeleton_of(work.scene, ids)), work.scene.objects.size());
  work.selection.parts.clear();
  for (const ObjectId id : add_objects(work, std::move(copies))) work.selection.add_object(id);
}

}  // namespace

void add_clipboard_commands(CommandTable& table) {
  table.push_back(taking_children(
      {.id = "copy",
       .label = "Copy",
       .help = "Copies the selected objects, or the selected dots with the polygons "
               "that lie wholly among them.",
       .menu = "Edit",
       .starts_group = true,
       .keys = {"Ctrl+C"},
       .traits = {.copying = Copying::fills_clipboard},
       .obstacle = needs_selection,
       .edit = copy_selection}));
  table.push_back({.id = "paste",
                   .label = "Paste",
                   .help = "Adds what was copied, in the same place, and selects it. Dots and "
                           "polygons go into the active object.",
                   .menu = "Edit",
                   .keys = {"Ctrl+V"},
                   .parameters = {optional(ParameterType::text, "model",
                                           "The text of a .ved file, to paste instead. The window "
                                           "puts what was copied in another document here.")},
                   .traits = {.has_own_control = true, .copying = Copying::pastes},
                   .edit = paste_clipboard});
  table.push_back(
      taking_children({.id = "duplicate",
                       .label = "Duplicate",
                       .help = "Adds a copy of the selection in the same place, and selects it.",
                       .menu = "Edit",
                       .keys = {"Shift+D"},
                       .traits = {.copying = Copying::duplicates},
                       .obstacle = needs_selection,
                       .edit = duplicate_selection}));
  table.push_back(taking_children(
      {.id = "erase",
       .label = "Erase",
       .help = "Erases the selection. A dot is taken out of its polygons. An edge "
               "takes its polygons along, and a polygon the dots that only it used.",
       .menu = "Edit",
       .starts_group = true,
       .keys = {"Delete"},
       .obstacle = needs_selection,
       .edit = erase_selection}));
}

}  // namespace ved::edits
