#include "ved/model/hierarchy.hpp"

#include <algorithm>
#include <utility>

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

}  // namespace ved
