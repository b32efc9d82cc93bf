// A figure is symmetric, so only one half is looked at. It is turned into a solid of cells, which
// hides holes, seams and overlaps. The limbs are found in that, and the joints are placed along
// them: at a seam between pieces or a clear bend if there is one, and else by usual proportions.
#include "ops/rig/body_plans.hpp"

namespace ved::ops {

Skeleton fit_skeleton(std::span<const Mesh> parts, SkeletonKind kind, Notes& notes,
                      Progress* progress) {
  const rigging::Figure figure(parts, progress);
  report(progress, 0.3);
  const rigging::Body body(figure, kind, progress);
  report(progress, 0.6);
  const bool is_biped = kind == SkeletonKind::biped;
  const rigging::BodyPlan plan =
      is_biped ? biped_plan(body, notes, progress) : quadruped_plan(body, notes, progress);
  if (body.asymmetry > 0.15) {
    notes.emplace_back(
        "the model's left and right differ, but the skeleton's do not; check that it faces +z, and "
        "correct the joints with joint.move mirror=no");
  }

  Skeleton skeleton;
  const auto add_chain = [&](JointId parent, std::initializer_list<const char*> names,
                             std::span<const Vec3> places, double side) {
    const char* suffix = side > 0 ? ".L" : side < 0 ? ".R" : "";
    for (std::size_t i = 0; i < places.size(); ++i) {
      skeleton.push_back({fmt::format("{}{}", std::data(names)[i], suffix), parent,
                          body.in_scene(places[i] * Vec3(side, 1, 1))});
      parent = JointId(skeleton.size() - 1);
    }
  };
  constexpr JointId hips(0);
  constexpr JointId chest(2);
  add_chain({}, {"Hips", "Spine", "Chest", "Neck", "Head", is_biped ? "HeadTop" : "Nose"},
            plan.spine, 0);
  for (const double side : {1, -1})
    add_chain(chest, {"UpperArm", "Forearm", "Hand", "HandTip"}, plan.arm, side);
  for (const double side : {1, -1})
    add_chain(hips, {"Thigh", "Shin", "Foot", "Toe"}, plan.leg, side);
  add_chain(hips, {"Tail", "TailMiddle", "TailTip"}, plan.tail, 0);
  return skeleton;
}

}  // namespace ved::ops
