#pragma once

#include "edits/scripted.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"

namespace ved::test {

/// One object's whole mesh, at a time in the first clip.
inline Mesh posed(const Scripted& session, int object, double time) {
  return posed_scene(session.scene(), {ClipId(0), time}).objects[object].mesh;
}

inline Vec3 posed_center(const Scripted& session, int object, double time) {
  return bounds(posed(session, object, time)).center();
}

inline const Motion& motion_of(const Scripted& session, int object) {
  return session.scene().objects[object].rig.motions.at(ClipId(0));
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
