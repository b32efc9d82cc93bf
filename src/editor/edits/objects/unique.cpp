#include "editor/edits/objects/unique.hpp"

#include <algorithm>
#include <set>

#include "editor/edits/objects/objects.hpp"
#include "editor/edits/transform/transforming.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/skin.hpp"

namespace ved::edits {
namespace {

/// Instances among the members follow the copy of their source, if that is a member too.
void follow_own_sources(CopiedMembers& copied, std::span<const SourceMember> members,
                        std::size_t first, const Affine& transform) {
  std::map<ObjectId, ObjectId> numbers;
  for (std::size_t i = 0; i < copied.objects.size(); ++i) {
    const ObjectId member = copied.originals[i];
    if (i < members.size() ? members[i].is_shown : numbers.contains(member))
      numbers[member] = ObjectId(first + i);
  }
  for (Object& copy : copied.objects) {
    if (!copy.instance || !numbers.contains(copy.instance->source)) continue;
    copy.instance = {numbers.at(copy.instance->source),
                     copy.instance->transform * inverse_of(transform).value_or(Affine())};
  }
}

/// The first of the copies goes where the instance was, and the others close up.
void take_place_of(Object& instance, ObjectId id, std::vector<Object>& copies, std::size_t first) {
  for (Object& copy : copies) {
    renumber_references(copy, [&](ObjectId other) {
      return other < first ? other : other == first ? id : ObjectId(other - 1);
    });
  }
  copies[0].name = instance.name;
  copies[0].key = instance.key;
  instance = std::move(copies[0]);
  copies.erase(copies.begin());
}

std::set<ObjectId> with_ancestors(const Scene& scene, std::span<const ObjectId> objects) {
  std::set<ObjectId> all;
  for (ObjectId id : objects) {
    while (id.valid() && all.insert(id).second) id = scene.objects[id].rig.parent;
  }
  return all;
}

}  // namespace

std::vector<ObjectId> make_unique(Workspace& work, std::span<const ObjectId> instances,
                                  Notes& notes) {
  Sources sources(work.scene);
  const Scene& old = sources.scene();
  std::vector<Object> added;
  std::vector<ObjectId> roots;
  bool applied_mirror = false;
  const auto place = [&](Object& object, const Affine& to) {
    applied_mirror |= transform_whole(object, {to.linear, Vec3(0), to.offset});
  };
  for (const ObjectId id : instances) {
    const Object& was = old.objects[id];
    const Instance& instance = *was.instance;
    const bool stays = !was.rig.motions.empty() || !sources.hierarchy().children_of(id).empty();
    const std::size_t first = old.objects.size() + added.size();
    CopiedMembers copied =
        sources.copied_members(instance, stays ? id : was.rig.parent, first, place);
    std::vector<Object>& copies = copied.objects;
    follow_own_sources(copied, sources.members_of(instance.source), first, instance.transform);
    for (Object& copy : copies) {
      copy.hidden |= was.hidden;
      copy.kit_item.clear();
    }
    const std::size_t head = copied.head_of(instance.source);
    roots.push_back(stays ? ObjectId(first + head) : head == 0 ? id : ObjectId(first + head - 1));
    work.scene.objects[id].instance.reset();
    if (!stays) take_place_of(work.scene.objects[id], id, copies, first);
    std::ranges::move(copies, std::back_inserter(added));
  }
  if (applied_mirror) notes.emplace_back("a live mirror was applied, as its plane turned");
  const ObjectId active = work.active;
  add_objects(work, std::move(added));
  work.active = active;
  return roots;
}

void hand_over_sources(Workspace& work, const ObjectTest& goes, const ObjectTest& stays,
                       Notes& notes) {
  const std::size_t count = work.scene.objects.size();
  // An heir's copies may be instances of other sources that go, hence the rounds.
  while (work.census.has_instances(work.scene.objects)) {
    const Scene old = work.scene;
    std::map<ObjectId, std::vector<ObjectId>> orphans;
    for (const ObjectId id : old.object_ids()) {
      const std::optional<Instance>& instance = old.objects[id].instance;
      if (instance && instance->source < count && goes(instance->source) &&
          (id >= count || stays(id)))
        orphans[instance->source].push_back(id);
    }
    if (orphans.empty()) return;
    std::vector<ObjectId> heirs;
    heirs.reserve(orphans.size());
    for (auto& [source, ids] : orphans) {
      // The parts of a hidden heir would all be hidden, and so the others' too.
      std::stable_partition(ids.begin(), ids.end(),
                            [&](ObjectId id) { return !old.objects[id].hidden; });
      heirs.push_back(ids[0]);
    }
    const std::vector<ObjectId> roots = make_unique(work, heirs, notes);
    for (auto root = roots.begin(); const auto& [source, ids] : orphans) {
      const Affine back = inverse_of(old.objects[ids[0]].instance->transform).value_or(Affine());
      for (const ObjectId id : std::span(ids).subspan(1))
        work.scene.objects[id].instance = {*root, old.objects[id].instance->transform * back};
      work.scene.objects[*root++].kit_item = old.objects[source].kit_item;
    }
  }
}

void hand_over_before_merging(Edit& edit, ObjectId target, std::span<const ObjectId> others) {
  const Scene& scene = edit.work.scene;
  if (!edit.work.census.has_instances(scene.objects)) return;
  std::set<ObjectId> losers = with_ancestors(scene, others);
  for (const ObjectId id : with_ancestors(scene, std::array{target})) losers.erase(id);
  losers.insert(others.begin(), others.end());
  hand_over_sources(
      edit.work, [&](ObjectId id) { return losers.contains(id); }, [](ObjectId) { return true; },
      edit.notes);
}

void hand_over_before_joining(Edit& edit, std::span<const ObjectId> objects) {
  const Scene old = edit.work.scene;
  const Hierarchy hierarchy(old);
  const std::set<ObjectId> joined(objects.begin(), objects.end());
  const std::set<ObjectId> touched = with_ancestors(old, objects);
  std::set<ObjectId> changed;
  for (const ObjectId source : sources_in(edit.work)) {
    const auto is_joined = [&](ObjectId id) { return joined.contains(id); };
    if (touched.contains(source) &&
        std::cmp_less(std::ranges::count_if(hierarchy.family_of(source), is_joined), joined.size()))
      changed.insert(source);
  }
  hand_over_sources(
      edit.work, [&](ObjectId id) { return changed.contains(id); }, [](ObjectId) { return true; },
      edit.notes);
}

std::vector<ObjectId> sources_in(const Workspace& work) {
  if (!work.census.has_instances(work.scene.objects)) return {};
  std::vector<ObjectId> ids;
  for (const Object& object : work.scene.objects) {
    if (object.instance) ids.push_back(object.instance->source);
  }
  return sorted_unique(std::move(ids));
}

}  // namespace ved::edits
