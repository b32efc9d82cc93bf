#include "ved/model/hierarchy.hpp"

#include <algorithm>
#include <utility>

#include "ved/base/sorted_unique.hpp"

namespace ved {

std::vector<ObjectId> parents_first(const Scene& scene) {
  std::vector<ObjectId> order;
  order.reserve(scene.objects.size());
  std::vector<char> known(scene.objects.size());
  for (const ObjectId first : scene.object_ids()) {
    const auto start = std::ssize(order);
    for (ObjectId id = first; id.valid() && !std::exchange(known[id], 1);
         id = scene.objects[id].rig.parent)
      order.push_back(id);
    std::reverse(order.begin() + start, order.end());
  }
  return order;
}

Hierarchy::Hierarchy(const Scene& scene)
    : children_(scene.objects.size(), [&](const auto& put) {
        for (const ObjectId id : scene.object_ids()) {
          if (const ObjectId parent = scene.objects[id].rig.parent; parent.valid()) put(parent, id);
        }
      }) {}

std::vector<ObjectId> Hierarchy::family_of(ObjectId object) const {
  std::vector<ObjectId> family{object};
  for (std::size_t i = 0; i < family.size(); ++i) {
    const std::span<const ObjectId> children = children_of(family[i]);
    family.insert(family.end(), children.begin(), children.end());
  }
  return family;
}

std::vector<ObjectId> with_descendants(const Scene& scene, std::span<const ObjectId> objects) {
  const auto has_parent = [](const Object& object) { return object.rig.parent.valid(); };
  if (std::ranges::none_of(scene.objects, has_parent))
    return sorted_unique(std::vector(objects.begin(), objects.end()));
  std::vector<char> taken(scene.objects.size());
  for (const ObjectId id : objects) taken[id] = static_cast<char>(!scene.objects[id].rig.is_joint);
  for (const ObjectId id : parents_first(scene)) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (parent.valid() && taken[parent]) taken[id] = 1;
  }
  for (const ObjectId id : objects) taken[id] = 1;
  return ids_where<ObjectId>(taken.size(), [&](ObjectId id) { return taken[id] != 0; });
}

std::vector<ObjectId> outermost(const Scene& scene, std::vector<ObjectId> objects) {
  std::vector<char> listed(scene.objects.size());
  std::vector<char> inside(scene.objects.size());
  for (const ObjectId id : objects) listed[id] = 1;
  for (const ObjectId id : parents_first(scene)) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (parent.valid() && (listed[parent] || inside[parent])) inside[id] = 1;
  }
  std::erase_if(objects, [&](ObjectId id) { return inside[id] != 0; });
  return objects;
}

}  // namespace ved
