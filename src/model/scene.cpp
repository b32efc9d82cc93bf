#include "ved/model/scene.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace ved {

Vec3 Light::beam() const {
  // A light from the side would have to be so strong that all which it reaches looked alike.
  constexpr double most_gain = 2;
  const Vec3 unit = unit_or_zero(direction);
  return full_front ? unit / std::max(unit.z, 1 / most_gain) : unit;
}

double Light::brightness(const Vec3& normal) const {
  const double facing = std::clamp(glm::dot(normal, beam()), 0.0, 1.0);
  return (ambient + (1 - ambient) * facing) * maximum;
}

const Motion& Rig::motion_in(ClipId clip) const {
  static const Motion none;
  const auto found = motions.find(clip);
  return found == motions.end() ? none : found->second;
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

std::vector<ObjectChange> changed_objects(const Objects& before, const Objects& after) {
  std::vector<ObjectChange> changes;
  const std::vector<std::size_t> free = before.apart_from(after);
  std::vector<char> taken(free.size());
  std::unordered_map<std::uint32_t, std::size_t> by_key;
  std::size_t next = 0;  // Objects mostly keep their order.
  for (const std::size_t id : after.apart_from(before)) {
    const ObjectKey key = after[id].key;
    std::size_t found = next;
    if (found >= free.size() || before[free[found]].key != key) {
      for (std::size_t i = by_key.empty() ? 0 : free.size(); i < free.size(); ++i)
        by_key.emplace(before[free[i]].key, i);
      found = by_key.contains(key) ? by_key.at(key) : free.size();
    }
    const bool has_source = found < free.size() && std::exchange(taken[found], 1) == 0;
    changes.push_back({ObjectId(id), has_source ? ObjectId(free[found]) : ObjectId()});
    if (has_source) next = found + 1;
  }
  return changes;
}

bool Object::operator==(const Object& other) const {
  return name == other.name && hidden == other.hidden && mirror == other.mirror &&
         rig == other.rig && placement == other.placement && instance == other.instance &&
         copies == other.copies && kit_item == other.kit_item && mesh == other.mesh;
}

}  // namespace ved
