#pragma once

#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

namespace ved::test {

/// The numbers of the objects of `stick_figure`.
namespace stick {
inline constexpr ObjectId hips{0};
inline constexpr ObjectId thigh{1};
inline constexpr ObjectId shin{2};
inline constexpr ObjectId foot{3};
inline constexpr ObjectId other_foot{6};
inline constexpr ObjectId chest{7};
inline constexpr ObjectId upper_arm{8};
inline constexpr ObjectId forearm{9};
inline constexpr ObjectId hand{10};
}  // namespace stick

/// Boxes with pivots and parents. The left hip is at 60,440,0, the knee 200 below it, and the
/// ankle 200 below that. The left shoulder is at 100,700,0, and the arm's bones are 150 long, along
/// x.
inline Scene stick_figure() {
  Editor editor;
  const auto part = [&](const Vec3& size, const Vec3& center, const Vec3& pivot, int parent) {
    editor.run(fmt::format("add.cube size={} at={}", to_text(size), to_text(center)));
    editor.run("object.pivot at=" + to_text(pivot));
    if (parent >= 0) editor.run(fmt::format("object.parent to={}", parent));
    return static_cast<int>(editor.work().active);
  };
  const int hips = part({200, 80, 80}, {0, 480, 0}, {0, 480, 0}, -1);
  for (const double x : {60, -60}) {
    const int thigh = part({60, 200, 60}, {x, 340, 0}, {x, 440, 0}, hips);
    const int shin = part({50, 200, 50}, {x, 140, 0}, {x, 240, 0}, thigh);
    part({60, 40, 120}, {x, 20, 30}, {x, 40, 0}, shin);
  }
  const int chest = part({200, 220, 90}, {0, 630, 0}, {0, 520, 0}, hips);
  for (const double side : {1, -1}) {
    const int upper = part({150, 50, 50}, {175 * side, 700, 0}, {100 * side, 700, 0}, chest);
    const int lower = part({150, 40, 40}, {325 * side, 700, 0}, {250 * side, 700, 0}, upper);
    part({60, 50, 50}, {430 * side, 700, 0}, {400 * side, 700, 0}, lower);
  }
  return editor.scene();
}

/// The same figure as one skin, whose joints take the numbers of the parts. The skin comes last.
inline Scene skinned_stick_figure() {
  Editor editor(stick_figure());
  Scene scene = editor.scene();
  editor.run("select.mode to=objects");
  editor.run("select.all");
  editor.run("join");
  Object skin{.name = "Skin", .mesh = editor.scene().objects[0].mesh};
  std::vector<SkinWeights> weights;
  for (const ObjectId id : scene.object_ids()) {
    Object& part = scene.objects[id];
    weights.insert(weights.end(), std::exchange(part.mesh, {}).dot_count(), SkinWeights::rigid(id));
    part.rig.is_joint = true;
  }
  set_skin(skin.mesh, std::move(weights));
  scene.objects.push_back(std::move(skin));
  return scene;
}

inline Vec3 posed_pivot(const Workspace& work, ObjectId id) {
  return placements_at(work.scene, work.moment)[id](joint_position(work.scene.objects[id]));
}

}  // namespace ved::test
