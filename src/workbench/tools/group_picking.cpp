#include "workbench/tools/group_picking.hpp"

#include <set>

#include "ved/model/hierarchy.hpp"

namespace ved {
namespace {

/// Appends the groups around an object, innermost first, up to but without `end`.
void add_groups_around(const Scene& scene, ObjectId object, ObjectId end,
                       std::vector<ObjectId>& levels) {
  for (ObjectId id = scene.objects[object].rig.parent; id.valid() && id != end;
       id = scene.objects[id].rig.parent) {
    if (is_group(scene.objects[id])) levels.push_back(id);
  }
}

bool is_below(const Scene& scene, ObjectId object, ObjectId ancestor) {
  ObjectId id = scene.objects[object].rig.parent;
  while (id.valid() && id != ancestor) id = scene.objects[id].rig.parent;
  return id.valid();
}

/// The groups around the selection, and the instance that it was picked in, with the groups around
/// that.
std::set<ObjectId> entered_groups(Workbench& bench) {
  const Workspace& work = bench.stage.posed();
  const Scene& scene = work.scene;
  if (work.selection.empty()) return {};
  const ObjectId id = work.selection.parts.contains(work.active)
                          ? work.active
                          : work.selection.parts.begin()->first;
  std::vector<ObjectId> around;
  add_groups_around(scene, id, {}, around);
  const OccurrenceId picked = bench.tools.picked_occurrence();
  for (const auto& [part, unused] : bench.stage.marked().parts) {
    const Object& object = scene.objects[part];
    if (picked >= occurrences_of(object).size() || copy_at(object, picked) == nullptr) continue;
    const ObjectId instance = copy_at(object, picked)->instance;
    if (!is_below(scene, id, scene.objects[instance].instance->source)) break;
    around.push_back(instance);
    add_groups_around(scene, instance, {}, around);
    break;
  }
  return {around.begin(), around.end()};
}

/// From the object outward: all that a click on it can stand for.
std::vector<ObjectId> selection_levels(const Workspace& work, ObjectId object, ObjectId owner) {
  const Scene& scene = work.scene;
  std::vector<ObjectId> levels;
  if (owner != object) {
    const ObjectId source = scene.objects[owner].instance->source;
    if (is_below(scene, object, source)) {
      levels.push_back(object);
      add_groups_around(scene, object, source, levels);
    }
  }
  levels.push_back(owner);
  // In a clip, a part that has keys or hangs from a joint is there to be posed.
  const Rig& rig = scene.objects[owner].rig;
  const bool is_posed =
      !rig.motions.empty() || (rig.parent.valid() && scene.objects[rig.parent].rig.is_joint);
  if (work.moment.at_rest() || !is_posed) add_groups_around(scene, owner, {}, levels);
  return levels;
}

ObjectId chosen_level(std::vector<ObjectId> levels, const std::set<ObjectId>& entered,
                      bool deeper) {
  while (levels.size() > 1 && entered.contains(levels.back())) levels.pop_back();
  if (deeper && levels.size() > 1) levels.pop_back();
  return levels.back();
}

}  // namespace

ObjectId object_to_select(Workbench& bench, ObjectId object, OccurrenceId occurrence, bool deeper) {
  const ObjectId owner = owner_of(bench.stage.posed().scene, object, occurrence);
  return chosen_level(selection_levels(bench.shown(), object, owner), entered_groups(bench),
                      deeper);
}

Selection objects_to_select(Workbench& bench, const Selection& caught) {
  if (caught.mode != SelectMode::objects) return caught;
  const std::set<ObjectId> entered = entered_groups(bench);
  Selection chosen{SelectMode::objects};
  for (const auto& [id, unused] : caught.parts)
    chosen.add_object(chosen_level(selection_levels(bench.shown(), id, id), entered, false));
  return chosen;
}

}  // namespace ved
