#include "ved/geometry/box_tree.hpp"
#include "ved/ops/transform.hpp"

namespace ved::ops {

Followers followers_of(const Mesh& mesh, const Dots& selected, double radius, Progress* progress) {
  if (radius <= 0) return {};
  std::vector<Bounds> places;
  for (const DotId dot : selected) places.push_back({mesh.dots[dot], mesh.dots[dot]});
  const BoxTree tree(places, progress);
  const Marks is_selected = marks_of(mesh.dot_count(), selected);
  Followers followers;
  for (const DotId dot : watched(mesh.dot_ids(), progress, 0.2, 1)) {
    const double distance = is_selected[dot] ? radius : tree.distance_from(mesh.dots[dot], radius);
    if (distance >= radius) continue;
    followers.dots.push_back(dot);
    followers.shares.push_back(1 - glm::smoothstep(0.0, radius, distance));
  }
  return followers;
}

void transform(Mesh& mesh, const Followers& followers, const Transform& change) {
  if (followers.dots.empty()) return;
  const std::span<Vec3> places = mesh.dots.edit_only(followers.dots);
  for (std::size_t i = 0; i < followers.dots.size(); ++i) {
    Vec3& place = places[followers.dots[i]];
    place += (change(place) - place) * followers.shares[i];
  }
}

}  // namespace ved::ops
