#pragma once

#include "editor/edits/animated.hpp"

namespace ved::test {

/// Object 0 is a trunk, from y = 0 to 4. Object 1 is a crown of side 4 on top. Object 2 is their group.
inline const std::string small_tree =
    "add.cube size=2,4,2 at=0,2,0;add.cube size=4 at=0,6,0;select.objects ids=0,1;group name=Tree;";

/// The same with two instances, objects 3 and 4, at x = 10 and x = 20.
inline const std::string three_trees = small_tree + "array count=3 by=10,0,0 instances=yes;";

inline constexpr double small_tree_volume = 16 + 64;

/// Whether each dot of either mesh has one of the other at its place.
inline testing::AssertionResult same_dots(const Mesh& one, const Mesh& other, double slack = 1e-6) {
  for (const auto& [from, in] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    for (const Vec3& dot : from->dots) {
      const auto is_near = [&](const Vec3& match) { return glm::distance(dot, match) <= slack; };
      if (std::ranges::none_of(in->dots, is_near))
        return testing::AssertionFailure() << "only one has a dot at " << to_text(dot);
    }
  }
  return testing::AssertionSuccess();
}

inline Mesh model_at(const Scene& scene, double time) {
  return merged_mesh(posed_scene(scene, {ClipId(0), time}));
}

}  // namespace ved::test
