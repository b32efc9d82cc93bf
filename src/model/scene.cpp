#include "ved/model/scene.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace ved {

double Light::brightness(const Vec3& normal) const {
  const double facing = std::clamp(glm::dot(normal, unit_or_zero(direction)), 0.0, 1.0);
  return (ambient + (1 - ambient) * facing) * maximum;
}

Counts Scene::counts() const {
  Counts total;
  for (const Object& object : objects) {
    total.dots += object.mesh.dot_count();
    total.polygons += object.mesh.polygon_count();
    total.corners += object.mesh.corners.size();
  }
  return total;
}

std::vector<ObjectId> predecessors(const Scene& before, const Scene& after) {
  std::vector<ObjectId> found;
  std::vector<char> taken(before.objects.size());
  std::unordered_map<std::uint32_t, ObjectId> by_key;
  for (const ObjectId id : after.object_ids()) {
    const ObjectKey key = after.objects[id].key;
    ObjectId old = id;
    if (id >= taken.size() || before.objects[id].key != key) {
      for (std::size_t i = by_key.empty() ? 0 : taken.size(); i < taken.size(); ++i)
        by_key.emplace(before.objects[i].key, i);
      old = by_key.try_emplace(key).first->second;
    }
    found.push_back(old.valid() && !std::exchange(taken[old], 1) ? old : ObjectId());
  }
  return found;
}

bool Object::operator==(const Object& other) const {
  return name == other.name && hidden == other.hidden && mirror == other.mirror &&
         rig == other.rig && placement == other.placement && mesh == other.mesh;
}

}  // namespace ved
