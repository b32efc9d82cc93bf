#include "ved/model/instances.hpp"

#include <algorithm>
#include <set>

#include "model/instancing.hpp"
#include "model/stretched_turns.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

void bake_in_place(Object& object, const Affine& placement) {
  object.mesh = placed_mesh(baked_mesh(object), placement);
  object.mirror.reset();
  object.rig.mirror_joints.clear();
}

/// Appends the members of an instance's source, and then those of the instances among them.
void append_members(Scene& scene, Sources& sources, ObjectId outermost_instance, ObjectId holder,
                    std::vector<ObjectId>& originals) {
  const Instance instance = *std::exchange(scene.objects[holder].instance, std::nullopt);
  const bool is_hidden = std::as_const(scene).objects[holder].hidden;
  const std::vector<SourceMember>& members = sources.members_of(instance.source);
  const std::size_t first = scene.objects.size();
  CopiedMembers copied = sources.copied_members(instance, holder, first, bake_in_place);
  for (std::size_t i = 0; i < copied.objects.size(); ++i) {
    Object& copy = copied.objects[i];
    if (i < members.size())
      copy.name = name_of_copy(sources.scene(), outermost_instance, members[i].object);
    copy.hidden |= is_hidden;
    copy.rig.lens.reset();
    scene.objects.push_back(std::move(copy));
    originals.push_back(copied.originals[i]);
  }
  for (std::size_t id = first; id < first + members.size(); ++id) {
    if (std::as_const(scene).objects[id].instance)
      append_members(scene, sources, outermost_instance, ObjectId(id), originals);
  }
}

/// Returns the original of each object.
std::vector<ObjectId> expand_instances(Scene& scene, std::span<const ObjectId> instances) {
  Sources sources(scene);
  std::vector<ObjectId> originals =
      ids_where<ObjectId>(scene.objects.size(), [](ObjectId) { return true; });
  for (const ObjectId id : instances) append_members(scene, sources, id, id, originals);
  scene.objects.seal();
  return originals;
}

}  // namespace

std::size_t CopiedMembers::head_of(ObjectId member) const {
  return originals.rend() - std::find(originals.rbegin(), originals.rend(), member) - 1;
}

const std::vector<SourceMember>& Sources::members_of(ObjectId source) {
  const auto [entry, is_new] = members_.try_emplace(source);
  std::vector<SourceMember>& members = entry->second;
  if (!is_new) return members;
  const auto parent_of = [&](ObjectId id) { return scene_.objects[id].rig.parent; };
  std::map<ObjectId, ObjectId> places;
  const auto add = [&](ObjectId id, bool is_shown) {
    const auto parent = places.find(parent_of(id));
    members.push_back({id, parent == places.end() ? ObjectId() : parent->second, is_shown});
    places[id] = ObjectId(members.size() - 1);
  };
  std::vector<ObjectId> joints;
  for (const ObjectId id : hierarchy_.family_of(source)) {
    add(id, true);
    std::ranges::copy(joints_of(scene_.objects[id].mesh), std::back_inserter(joints));
    for (const auto& [joint, image] : scene_.objects[id].rig.mirror_joints) joints.push_back(image);
  }
  if (joints.empty()) return members;
  std::set<ObjectId> above{ObjectId()};
  for (ObjectId id = parent_of(source); id.valid(); id = parent_of(id)) above.insert(id);
  for (const ObjectId joint : joints) {
    std::vector<ObjectId> line;
    for (ObjectId id = joint; !places.contains(id) && !above.contains(id); id = parent_of(id))
      line.push_back(id);
    for (; !line.empty(); line.pop_back()) add(line.back(), false);
  }
  return members;
}

std::vector<ObjectId> Sources::meshes_in(std::vector<ObjectId> objects) const {
  std::vector<char> met(scene_.objects.size());
  while (!objects.empty()) {
    const ObjectId id = objects.back();
    objects.pop_back();
    if (std::exchange(met[id], 1)) continue;
    if (const auto& instance = scene_.objects[id].instance) objects.push_back(instance->source);
    std::ranges::copy(hierarchy_.children_of(id), std::back_inserter(objects));
  }
  return ids_where<ObjectId>(
      met.size(), [&](ObjectId id) { return met[id] && !scene_.objects[id].mesh.dots.empty(); });
}

CopiedMembers Sources::copied_members(
    const Instance& instance, ObjectId holder, std::size_t first,
    const std::function<void(Object&, const Affine&)>& transform) {
  const std::vector<SourceMember>& members = members_of(instance.source);
  std::map<ObjectId, ObjectId> numbers;
  for (std::size_t i = 0; i < members.size(); ++i) numbers[members[i].object] = ObjectId(first + i);
  CopiedMembers copied;
  auto& [copies, originals] = copied;
  copies.reserve(members.size());
  for (const SourceMember& member : members) {
    originals.push_back(member.object);
    Object& copy = copies.emplace_back(scene_.objects[member.object]);
    std::optional<Instance> inner = std::exchange(copy.instance, std::nullopt);
    if (!member.is_shown) {
      copy = {.name = copy.name, .rig = copy.rig};
      copy.rig.mirror_joints.clear();
      for (auto& [clip, motion] : copy.rig.motions) motion.shape = {};
      std::erase_if(copy.rig.motions, [](const auto& entry) { return entry.second.empty(); });
    } else if (inner) {
      inner->transform = instance.transform * inner->transform;
    } else {
      transform(copy, instance.transform);
    }
    renumber_references(
        copy, [&](ObjectId id) { return numbers.contains(id) ? numbers.at(id) : holder; });
    transform_rig(copy.rig, instance.transform);
    if (!member.parent.valid()) copy.rig.parent = holder;
    if (member.is_shown) copy.instance = inner;
    if (scene_.objects[instance.source].hidden) copy.hidden = false;
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Rig& own = scene_.objects[members[i].object].rig;
    if (!loses_stretch(own, instance.transform, scene_.clips)) continue;
    for (Object& group :
         stretching_groups(copies[i], own, instance.transform, ObjectId(first + copies.size()))) {
      copies.push_back(std::move(group));
      originals.push_back(members[i].object);
    }
  }
  return copied;
}

Scene without_instances(Scene scene) {
  if (!has_instances(scene)) return scene;
  if (has_copies(scene)) return with_copies_as_objects(std::move(scene));
  expand_instances(scene, instances_in(scene));
  return scene;
}

Scene with_expanded(Scene scene, std::span<const ObjectId> instances) {
  expand_instances(scene, instances);
  return scene;
}

std::vector<ObjectId> originals_in_expansion(const Scene& stored) {
  Scene scene = stored;
  return expand_instances(scene, instances_in(stored));
}

std::vector<ObjectId> instances_in(const Scene& scene) {
  return ids_where<ObjectId>(scene.objects.size(),
                             [&](ObjectId id) { return scene.objects[id].instance.has_value(); });
}

}  // namespace ved
