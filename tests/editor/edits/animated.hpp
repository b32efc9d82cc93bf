#pragma once

#include "editor/edits/scripted.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"

namespace ved::test {

/// One object's whole mesh, at a time in the first clip.
inline Mesh posed(const Scripted& user, int object, double time) {
  return posed_scene(user.scene(), {ClipId(0), time}).objects[object].mesh;
}

inline Vec3 posed_center(const Scripted& user, int object, double time) {
  return bounds(posed(user, object, time)).center();
}

inline const Motion& motion_of(const Scripted& user, int object) {
  return user.scene().objects[object].rig.motions.at(ClipId(0));
}

inline testing::AssertionResult same_place(const Vec3& one, const Vec3& other) {
  if (glm::distance(one, other) < 1e-6) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_text(one) << " is not " << to_text(other);
}

/// A command that adds a cube of side 2 as a new object, and selects it.
inline std::string cube_at(std::string_view center) {
  return fmt::format("cursor at={};add.cube size=2;", center);
}

}  // namespace ved::test
