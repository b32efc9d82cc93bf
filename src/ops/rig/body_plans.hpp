#pragma once

#include "ops/rig/legs.hpp"

namespace ved::ops::rigging {

/// Where the joints of one half are, in the coordinates of the cells.
struct BodyPlan {
  std::array<Vec3, 6> spine{};  ///< Hips, spine, chest, neck, head, and the end of that.
  LimbJoints arm{};             ///< Or the front leg.
  LimbJoints leg{};
  std::vector<Vec3> tail;  ///< Three joints, or none.
};

/// These throw an Error if the body is no such figure.
BodyPlan biped_plan(const Body& body, Notes& notes, const Progress* progress);
BodyPlan quadruped_plan(const Body& body, Notes& notes, const Progress* progress);

}  // namespace ved::ops::rigging
