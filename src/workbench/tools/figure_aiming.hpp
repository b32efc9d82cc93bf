#pragma once

#include "workbench/tools/aiming.hpp"

namespace ved {

// What the tools for joints, poses and weights share: finding the part under the pointer.

/// A joint or a rigid part, and the point of it that the pointer is on.
struct Grip {
  ObjectId part;
  Vec3 point{0};
};

/// The joint whose mark is under the pointer.
std::optional<Grip> joint_under(Workbench& bench, const Pointer& pointer);

/// What carries the surface under the pointer.
std::optional<Grip> carrier_under(Workbench& bench, const Pointer& pointer);

void select_object(Workbench& bench, ObjectId id);

/// Where the pointer is, on the plane through `point` that faces the view.
Vec3 point_beside(const Workbench& bench, const Pointer& pointer, const Vec3& point);

/// Finds the middle of the limb under the pointer.
class LimbProbe {
 public:
  /// Along the line of sight, or else straight into the face. It is on the surface for a sheet, or
  /// with Ctrl.
  enum class Way { along_sight, into_face };
  std::optional<Vec3> middle_under(Workbench& bench, const Pointer& pointer, Way way);

 private:
  std::optional<std::pair<std::uint64_t, ObjectId>> made_for_;
  Mesh mesh_;
};

}  // namespace ved
