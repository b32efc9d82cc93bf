#include "editor/edits/objects/scopes.hpp"

#include <algorithm>

#include "editor/edits/objects/unique.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/instances.hpp"

namespace ved::edits {
namespace {

bool stands_for_others(const Object& object) { return is_group(object) || object.instance; }

/// The selected groups and instances, or with nothing selected the active one.
std::vector<ObjectId> holders_in(const Workspace& work) {
  std::vector<ObjectId> ids;
  if (work.selection.empty() && work.active.valid()) ids = {work.active};
  if (!work.selection.empty() && work.selection.mode == SelectMode::objects)
    ids = objects_in_scope(work);
  std::erase_if(ids, [&](ObjectId id) { return !stands_for_others(work.scene.objects[id]); });
  return ids;
}

void take_meshes(Workspace& work) {
  const std::vector<ObjectId> holders = holders_in(work);
  if (holders.empty()) return;
  const Scene& scene = work.scene;
  const Sources sources(scene);
  std::vector<ObjectId> meshes = sources.meshes_in(holders);
  const auto is_hidden = [&](ObjectId id) { return scene.objects[id].hidden; };
  // A source may be hidden as a whole, while its instances are on show.
  if (!std::ranges::all_of(meshes, is_hidden)) std::erase_if(meshes, is_hidden);
  if (meshes.empty()) return;
  if (std::ranges::binary_search(holders, work.active)) {
    const std::vector<ObjectId> own = sources.meshes_in({work.active});
    const auto found = std::ranges::find_first_of(own, meshes);
    if (found != own.end()) work.active = *found;
  }
  if (work.selection.empty()) return;
  for (const ObjectId id : holders) work.selection.parts.erase(id);
  for (const ObjectId id : meshes) work.selection.add_object(id);
}

void free_selected_instances(Workspace& work, Notes& notes) {
  if (work.selection.empty() || work.selection.mode != SelectMode::objects) return;
  std::size_t count = 0;
  while (work.census.has_instances(work.scene.objects)) {
    std::vector<ObjectId> ids = with_descendants(work.scene, holders_in(work));
    std::erase_if(ids,
                  [&](ObjectId id) { return !std::as_const(work).scene.objects[id].instance; });
    if (ids.empty()) break;
    count += ids.size();
    make_unique(work, ids, notes);
  }
  if (count > 0)
    notes.push_back(counted(count, "instance was", "instances were") + " made unique first");
}

void widen_selection(Scope scope, Workspace& work, Notes& notes) {
  if (scope == Scope::children) work.selection = with_descendants(work.scene, work.selection);
  if (scope == Scope::own_meshes) free_selected_instances(work, notes);
  if (scope == Scope::own_meshes || scope == Scope::meshes) take_meshes(work);
}

}  // namespace

void edit_in_scope(Scope scope, Edit& edit, const std::function<void()>& run) {
  Workspace& work = edit.work;
  if (scope == Scope::selection || (edit.args.has("children") && !edit.args.flag("children")))
    return run();
  const Selection given = work.selection;
  const ObjectId active = work.active;
  widen_selection(scope, work, edit.notes);
  if (work.selection == given) return run();
  const Selection wide = work.selection;
  const std::size_t count = work.scene.objects.size();
  run();
  if (work.selection.mode != SelectMode::objects || scope == Scope::own_meshes) return;
  if (work.scene.objects.size() == count && (scope == Scope::meshes || work.selection == wide)) {
    work.selection = given;
    work.active = active;
  } else if (scope == Scope::children && !work.selection.empty()) {
    select_only(work, outermost(work.scene, objects_in_scope(work)));
  }
}

Workspace widened(Scope scope, Workspace work) {
  Notes ignored;
  widen_selection(scope, work, ignored);
  return work;
}

Parameter children_parameter() {
  return flag("children", "yes", "Whether the children of whole objects go along.");
}

Command taking_children(Command command) {
  command.traits.scope = Scope::children;
  command.parameters.push_back(children_parameter());
  return command;
}

void add_with_scope(CommandTable& table, Scope scope, void (*add)(CommandTable&)) {
  const std::size_t first = table.size();
  add(table);
  for (Command& command : std::span(table).subspan(first)) {
    if (command.traits.scope == Scope::selection) command.traits.scope = scope;
  }
}

std::vector<ObjectId> with_chosen_children(const Edit& edit, ObjectId object) {
  if (!edit.args.flag("children")) return {object};
  return with_descendants(edit.work.scene, std::array{object});
}

void select_only(Workspace& work, std::span<const ObjectId> objects) {
  work.selection = {SelectMode::objects};
  for (const ObjectId id : objects) work.selection.add_object(work.active = id);
}

std::string needs_two_objects(const Workspace& work) {
  const bool has_two =
      work.selection.parts.size() > 1 || (!work.selection.empty() && !holders_in(work).empty());
  return has_two ? "" : "select two objects or more";
}

}  // namespace ved::edits
