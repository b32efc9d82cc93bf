#pragma once

#include "editor/edits/scripted.hpp"
#include "support/block_figures.hpp"
#include "ved/model/skin.hpp"

namespace ved::test {

/// An object for each block.
inline Scene scene_of_blocks(const Blocks& blocks) {
  Scene scene;
  for (const Bounds& block : blocks)
    scene.objects.push_back({fmt::format("Block {}", scene.objects.size()), block_mesh(block)});
  return scene;
}

/// Not valid if there is none.
inline ObjectId joint_called(const Scripted& user, std::string_view name) {
  for (const ObjectId id : joints_in(user.scene())) {
    if (user.scene().objects[id].name == name) return id;
  }
  return {};
}

inline Vec3 place_of_joint(const Scripted& user, std::string_view name) {
  const ObjectId id = joint_called(user, name);
  if (!id.valid()) fail("there is no joint {}", name);
  return joint_position(user.scene().objects[id]);
}

/// The model at rest, and with one joint turned.
struct Bend {
  Bend(Scripted user, std::string_view joint, std::string_view degrees) : rest(user.model()) {
    user.run(fmt::format("clip.add;key.set object={} turn={}", joint_called(user, joint).value,
                         degrees));
    bent = merged_mesh(posed_scene(user.scene(), user.work().moment));
  }

  /// Of the dots that are in the box at rest: how far the worst is from where `motion` takes it.
  double misfit(const Bounds& box, const Affine& motion = {}) const {
    double most = -1;
    for (const DotId dot : rest.dot_ids()) {
      if (overlap(box, {rest.dots[dot], rest.dots[dot]}))
        most = std::max(most, glm::distance(motion(rest.dots[dot]), bent.dots[dot]));
    }
    if (most < 0) fail("the box holds no dots");
    return most;
  }

  Mesh rest;
  Mesh bent;
};

inline Affine turn_about(const Vec3& pivot, const Vec3& degrees) {
  const Mat3 turn = rotation_xyz(degrees);
  return {turn, pivot - turn * pivot};
}

}  // namespace ved::test
