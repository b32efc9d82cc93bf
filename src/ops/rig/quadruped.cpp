#include <algorithm>
#include <cmath>

#include "ops/rig/body_plans.hpp"

namespace ved::ops::rigging {
namespace {

/// How high the belly and the back are.
struct Girth {
  double belly = 0;
  double back = 0;

  double middle() const { return (belly + back) / 2; }
  double thickness() const { return back - belly; }
};

/// Around the deepest place that the plane of symmetry has at this z.
std::optional<Girth> girth_at(const Body& body, double z) {
  Vec3 deepest(0, 0, z);
  for (int y = 0; y <= body.top(); ++y) {
    if (body.depths(cell_at({0, y, z})) > body.depths(cell_at(deepest))) deepest.y = y;
  }
  if (!body.is_solid(deepest)) return {};
  return Girth{advanced(body.depths, deepest, {0, -1, 0}, 1, body.height).y,
               advanced(body.depths, deepest, {0, 1, 0}, 1, body.height).y};
}

LimbJoints animal_leg(const Body& body, const Bounds& foot, const Girth& waist, bool is_hind) {
  std::vector<LegSlice> slices = leg_slices(body, foot);
  const double trunk = layer_of_trunk(body, slices).value_or(static_cast<int>(waist.belly));
  slices.resize(std::max(std::lround(std::clamp(trunk, 0.7 * waist.belly, waist.middle())), 3L));
  // The neck or a tail may rise right above the leg, so the waist sets a limit.
  Girth girth = girth_at(body, slices.back().middle.z).value_or(waist);
  const double slack = 0.15 * waist.thickness();
  girth = {std::clamp(girth.belly, waist.belly - slack, waist.belly + slack),
           std::clamp(girth.back, waist.back - slack, waist.back + slack)};
  const double usual = std::max<double>(girth.middle(), slices.size());
  return leg_joints(body, slices, top_of_leg(body, slices.back(), usual).value_or(usual), is_hind);
}

/// The plane of symmetry alone, where the middle of the body is cheap to cross.
Voxels profile_costs(const Body& body) {
  Voxels costs({1, body.depths.size().y, body.depths.size().z});
  costs.for_cells([&](const Cell& cell) {
    const float depth = body.depths(cell);
    costs[cell] = depth > 0 ? (1 + 3 * steepness(body.depths, cell)) / std::sqrt(depth) : 8;
  });
  return costs;
}

/// The solid cell of the plane that has the highest score, or else `from`.
template <class Score>
Cell best_of_profile(const Body& body, const Vec3& from, const Score& score) {
  Cell best = cell_at(from);
  body.crossings.for_cells([&](const Cell& cell) {
    if (body.depths(cell) > 0 && score(Vec3(cell)) > score(Vec3(best))) best = cell;
  });
  return best;
}

LimbAxis profile_axis(const Voxels& costs, const Vec3& from, const Cell& to,
                      const Progress* progress) {
  std::vector<Vec3> path = cheapest_path(costs, cell_at(from), to, progress);
  path.insert(path.begin(), from);
  return LimbAxis(std::move(path));
}

/// Neck, head and nose.
std::array<Vec3, 3> head_joints(const Body& body, const Voxels& costs, const Vec3& chest,
                                const Progress* progress) {
  const Cell front = best_of_profile(body, chest, [](const Vec3& at) { return at.z + 0.2 * at.y; });
  const Cell nose = cell_at((advanced(body.depths, front, {0, 1, 0}, 1, body.height) +
                             advanced(body.depths, front, {0, -1, 0}, 1, 0.3 * body.height)) /
                            2.0);
  const LimbAxis axis = profile_axis(costs, chest, nose, progress);
  double usual = axis.corner({0.4, 0.75}, 2).value_or(0.48);
  // A head that is stuck deep into the body has no clear seam, but it is a piece of its own.
  for (const BodyPiece& piece : body.pieces) {
    if (contains(piece.box, chest) || !contains(piece.box, axis.at(0.9))) continue;
    while (usual > 0.1 && contains(piece.box, axis.at(usual - 0.02))) usual -= 0.02;
  }
  const double head = axis.seam(body, {0.2, 0.8}, usual).value_or(usual);
  const double neck = axis.seam(body, {0.1 * head, 0.8 * head}, 0.4 * head).value_or(0.4 * head);
  return {axis.at(neck), axis.at(head), axis.at(1)};
}

/// A tail is what goes on for long after the rump has narrowed.
std::vector<Vec3> tail_joints(const Body& body, const Voxels& costs, const Vec3& hips,
                              const Bounds& foot, const Progress* progress) {
  const auto remoteness = [&](const Vec3& at) {
    const bool is_leg = foot.min.x == 0 && at.y < hips.y && at.z >= foot.min.z - 4;
    return at.z > hips.z || is_leg ? 0 : glm::distance(at, hips) + (hips.z - at.z);
  };
  const LimbAxis axis =
      profile_axis(costs, hips, best_of_profile(body, hips, remoteness), progress);
  const double rump = body.depths(cell_at(hips));
  double base = 0;
  while (base < 1 && body.depths(cell_at(axis.at(base))) > 0.6 * rump) base += 0.01;
  if ((1 - base) * axis.length() < 1.4 * rump + 2) return {};
  base = axis.seam(body, {0, base + 0.25}, base).value_or(base + 0.3 * rump / axis.length());
  const double middle = (base + 1) / 2;
  return {axis.at(base), axis.at(axis.seam(body, {base + 0.15, 0.85}, middle).value_or(middle)),
          axis.at(1)};
}

}  // namespace

BodyPlan quadruped_plan(const Body& body, Notes& notes, const Progress* progress) {
  std::vector<Bounds> feet = feet_of(body);
  // Toes may stand apart.
  std::erase_if(feet, [first = feet.empty() ? Bounds() : feet[0]](const Bounds& foot) {
    return foot.min != first.min && foot.min.z <= first.max.z && first.min.z <= foot.max.z;
  });
  const std::optional<Girth> waist =
      feet.size() < 2 ? std::nullopt
                      : girth_at(body, (feet[0].center().z + feet[1].center().z) / 2);
  // A tail on the ground is no pair of legs.
  const auto is_tail = [&](int one, int other) {
    return feet[one].min.x == 0 && feet[other].min.x > feet[one].max.x / 2 + 2;
  };
  if (!waist || is_tail(0, 1) || is_tail(1, 0)) {
    fail(
        "found no front and hind legs with a body between them; an animal must stand on all four, "
        "and face +z");
  }
  if (feet[0].center().z < feet[1].center().z) std::swap(feet[0], feet[1]);
  BodyPlan plan;
  plan.arm = animal_leg(body, feet[0], *waist, false);
  plan.leg = animal_leg(body, feet[1], *waist, true);
  const auto above = [&](const Vec3& limb) {
    return Vec3(0, std::min<double>(std::max(limb.y, waist->middle()), body.top()), limb.z);
  };
  const Vec3 hips = above(plan.leg[0]);
  const Vec3 withers = above(plan.arm[0]);
  const Voxels costs = profile_costs(body);
  const auto [neck, head, nose] = head_joints(body, costs, withers, progress);
  plan.spine = {hips, glm::mix(hips, withers, 0.36), glm::mix(hips, withers, 0.72), neck, head,
                nose};
  plan.tail = tail_joints(body, costs, hips, feet[1], progress);
  if (!plan.tail.empty() &&
      body.depths(cell_at(plan.tail[1])) >
          2.5 * std::max(body.depths(cell_at(head)), body.depths(cell_at((head + nose) / 2.0))))
    notes.emplace_back(
        "the tail is much thicker than the head; if they are swapped, undo this and turn the model "
        "to face +z");
  return plan;
}

}  // namespace ved::ops::rigging
