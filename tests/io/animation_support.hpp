#pragma once

#include "io_support.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

namespace ved::test {

inline Scene animated_wing() { return load_scene(data_path("version-2.ved")).scene; }

inline Scene skinned_legs() { return load_scene(data_path("version-3.ved")).scene; }

inline std::vector<std::string> joint_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const ObjectId id : joints_in(scene)) names.push_back(scene.objects[id].name);
  return names;
}

inline std::vector<Vec3> rest_dots(const Scene& scene) {
  return merged_mesh(scene).dots.to_vector();
}

inline std::vector<Vec3> posed_dots(const Scene& scene, std::string_view clip, double time) {
  const Mesh mesh = merged_mesh(posed_scene(scene, {find_clip(scene, clip), time}));
  return {mesh.dots.begin(), mesh.dots.end()};
}

/// The farthest that a point of either set is from the other set.
inline double set_distance(const std::vector<Vec3>& one, const std::vector<Vec3>& other) {
  double farthest = 0;
  for (const auto& [from, to] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    for (const Vec3& point : *from) {
      double nearest = std::numeric_limits<double>::infinity();
      for (const Vec3& near : *to) nearest = std::min(nearest, glm::distance(point, near));
      farthest = std::max(farthest, nearest);
    }
  }
  return farthest;
}

}  // namespace ved::test
